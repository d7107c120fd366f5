#if canImport(AppKit) && !targetEnvironment(macCatalyst)
/// A row of controls above a stage that one screen fills.
final class BarView: NSView {
  static let barHeight: CGFloat = 36

  let stage: NSView = StageView(frame: .zero)
  var leading: NSControl? { didSet { swap(oldValue, for: leading) } }
  var middle: NSControl? { didSet { swap(oldValue, for: middle) } }
  var trailing: NSControl? { didSet { swap(oldValue, for: trailing) } }

  override var isFlipped: Bool { true }
  override var acceptsFirstResponder: Bool { true }

  static func make() -> BarView {
    let view: BarView = BarView(frame: NSRect(x: 0, y: 0, width: 480, height: 320))
    // Without a clipping layer, a sliding screen is drawn over the bar.
    view.stage.wantsLayer = true
    view.stage.layer?.masksToBounds = true
    view.addSubview(view.stage)
    view.arrange()
    return view
  }

  /// The bar takes no room while it is empty.
  var inset: CGFloat {
    leading == nil && middle == nil && trailing == nil ? 0 : top + Self.barHeight
  }

  /// Not zero where the window's content reaches under its title bar.
  private var top: CGFloat { safeAreaInsets.top }

  override func viewDidMoveToWindow() {
    super.viewDidMoveToWindow()
    arrange()
  }

  override func resizeSubviews(withOldSize oldSize: NSSize) { arrange() }

  /// Adds a view that fills the stage.
  func show(_ screen: NSView, beneath other: NSView? = nil) {
    screen.translatesAutoresizingMaskIntoConstraints = true
    screen.autoresizingMask = [.width, .height]
    screen.frame = stage.bounds
    stage.addSubview(screen, positioned: other == nil ? .above : .below, relativeTo: other)
  }

  func arrange() {
    stage.frame = NSRect(x: 0, y: inset, width: bounds.width, height: max(0, bounds.height - inset))
    let isMirrored: Bool = userInterfaceLayoutDirection == .rightToLeft
    place(leading, at: isMirrored ? 1 : 0)
    place(middle, at: 0.5, margin: leading == nil && trailing == nil ? 8 : 56)
    place(trailing, at: isMirrored ? 0 : 1)
  }

  private func place(_ control: NSControl?, at share: CGFloat, margin: CGFloat = 8) {
    guard let control else { return }
    control.sizeToFit()
    let room: CGFloat = max(0, bounds.width - 2 * margin)
    let width: CGFloat = min(room, control.frame.width)
    control.frame = NSRect(
      x: margin + (room - width) * share, y: top + (Self.barHeight - control.frame.height) / 2,
      width: width, height: control.frame.height)
  }

  private func swap(_ old: NSControl?, for new: NSControl?) {
    if old !== new {
      old?.removeFromSuperview()
      if let new { addSubview(new) }
    }
    arrange()
  }
}

/// Flipped, since `ScreenMotion` measures from the top.
private final class StageView: NSView {
  override var isFlipped: Bool { true }
}
#endif
