/// A match together with its typed value, which need not be `Sendable`.
struct Stop {
  /// What a screen that is bound to a parameter takes from the route that showed it.
  final class Loan {
    /// That route, whose guards apply.
    let lender: RouteMatch
    let presentation: Presentation?

    init(lender: RouteMatch, presentation: Presentation?) {
      (self.lender, self.presentation) = (lender, presentation)
    }
  }

  let match: RouteMatch
  var value: Any?
  var loan: Loan?

  var record: RouteRecord { match.record }
  var label: String { match.link ?? record.label }
  var isReadyMade: Bool { record === RouteRecord.readyMade }

  /// Whether both have the same route and captured parameters.
  func isSameScreen(as other: Stop) -> Bool {
    guard record.key == other.record.key, match.parameters == other.match.parameters else {
      return false
    }
    guard isReadyMade || (record.forms.isEmpty && record.spec.type != nil) else { return true }
    guard let value, let otherValue = other.value else { return false }
    if let object = value as? ReadyObject {
      return object.object != nil && object.object === (otherValue as? ReadyObject)?.object
    }
    if let value = value as? any Equatable { return Self.isEqual(value, otherValue) }
    let mirror: Mirror = Mirror(reflecting: value)
    return !isReadyMade && mirror.displayStyle == .struct && mirror.children.isEmpty
  }

  private static func isEqual<Value: Equatable>(_ value: Value, _ other: Any) -> Bool {
    value == other as? Value
  }
}

extension Stop {
  init(readyMade content: Any) {
    self.init(
      match: RouteMatch(record: .readyMade, parameters: [:], query: [:], fragment: nil),
      value: type(of: content) is AnyClass ? ReadyObject(object: content as AnyObject) : content)
  }
}

/// A ready-made screen that is an object. The call holds it until the window does.
private struct ReadyObject {
  weak var object: AnyObject?
}

extension RouteRecord {
  /// Stands for every screen that has no route.
  fileprivate static let readyMade: RouteRecord = {
    let maker: ScreenMaker = ScreenMaker { (context: ScreenContext<any Sendable>) -> Any? in
      guard let ready = context.visit.stop.value as? ReadyObject else {
        return context.visit.stop.value
      }
      return ready.object
    }
    return RouteRecord(
      key: "a ready-made screen",
      blueprint: RouteBlueprint(RouteSpec(.screen(maker), place: .described(""))),
      scope: RouteScope(),
      options: LinkOptions())
  }()
}
