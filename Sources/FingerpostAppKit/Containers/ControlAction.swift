#if canImport(AppKit) && !targetEnvironment(macCatalyst)
/// A closure as a control's target. The control does not keep it alive.
@MainActor
final class ControlAction: NSObject {
  private let handler: @MainActor () -> Void

  init(_ handler: @escaping @MainActor () -> Void) {
    self.handler = handler
    super.init()
  }

  func attach(to control: NSControl) {
    control.target = self
    #if canImport(ObjectiveC)
    control.action = #selector(fire)
    #else
    control.setHandler { [weak self] in self?.fire() }
    #endif
  }

  #if canImport(ObjectiveC)
  @objc
  #endif
  private func fire() { handler() }
}
#endif
