/// The way from a destination to the route that finally opens, through any redirects.
struct RouteWalk {
  let table: RouteRegistry.Snapshot
  private var target: RouteTarget
  /// Whether the destination is still text that the app did not write.
  private(set) var isOutside: Bool
  private let beganOutside: Bool
  /// Off where the destination names a screen that is already open.
  var obeysServerRules: Bool = true
  private var declined: Set<String> = []
  private var left: [Stop] = []
  /// Whether a guard has chosen another destination.
  private(set) var wasDiverted: Bool = false

  init(_ target: RouteTarget, in catalog: RouteCatalog, isOutside: Bool) {
    self.init(target, in: RouteRegistry.Snapshot(catalog), isOutside: isOutside)
  }

  init(_ target: RouteTarget, in table: RouteRegistry.Snapshot, isOutside: Bool) {
    self.table = table
    self.target = target
    self.isOutside = isOutside
    beganOutside = isOutside
  }

  /// The links passed through, ending with the current one. Empty without a redirect.
  var trail: [String] { left.isEmpty ? [] : left.map(\.label) + [currentLabel] }

  /// The current destination, if it is a link.
  var link: String? { if case .link(let link) = target.kind { link } else { nil } }

  private var currentLabel: String {
    link ?? (try? table.catalog.stop(for: target).label) ?? "an unknown route"
  }

  /// The route for the current destination.
  func current() throws -> Stop {
    do {
      if obeysServerRules,
        let rule = try table.catalog.serverRules?.stop(for: target, in: table.catalog)
      {
        return rule
      }
      let stop: Stop = try table.catalog.stop(for: target, declined: declined)
      let record: RouteRecord = stop.record
      if isOutside, !record.isRedirect, !record.isExternal {
        throw RoutingError(
          .notExternal,
          "\(record.label.quoted) is not marked external, so a link from outside the app cannot open it."
        )
      }
      return stop
    } catch var error as RoutingError {
      error.trail = trail
      throw error
    }
  }

  /// Follows every redirect that needs none of the app's code, and gives the route after them.
  mutating func followRules() throws -> Stop {
    while true {
      let stop: Stop = try current()
      guard try followRule(of: stop) else { return stop }
    }
  }

  /// Follows `stop` if it is a pattern or an unwrapping redirect.
  mutating func followRule(of stop: Stop) throws -> Bool {
    let match: RouteMatch = stop.match
    if let pattern = stop.record.redirectTarget {
      let carries: Bool =
        pattern.fragment == nil && stop.record.forms[match.matchedForm].pattern.fragment == nil
      var link: String = try LinkWriter(
        pattern, parameters: match.parameters, options: table.catalog.index.options
      )
      .link(
        query: match.query, fragment: carries && match.spareFragment == nil ? match.fragment : nil)
      if carries, let fragment = match.spareFragment { link += "#" + fragment }
      try leave(stop, for: RouteTarget(.link(link)))
      guard pattern.isWeb, stop.record.spec.isServerRule else { return true }
      // Not matched again: the page is usually the app's own link, which would come back here.
      var error: RoutingError = RoutingError(
        .sentToWeb, "A server rule sends \(stop.record.label) to the web.")
      error.trail = trail
      throw error
    }
    guard case .redirect(.unwrap(let part)) = stop.record.spec.kind else { return false }
    let (inner, place): (String?, String) =
      if case .queryItem(let key) = part { (match.query[key], "query item \(key.quoted)") } else {
        (match.fragment, "fragment")
      }
    guard let inner, !inner.isEmpty else {
      throw RoutingError(.missingParameter, "\(stop.record.label) expects a link in its \(place).")
    }
    // A link wrapped twice passes the same route twice; it shrinks each time, so that is no loop.
    try leave(stop, for: RouteTarget(.link(inner)), mayRepeat: true)
    return true
  }

  mutating func leave(_ stop: Stop, for next: RouteTarget, mayRepeat: Bool = false) throws {
    let isLoop: Bool = !mayRepeat && left.contains { $0.isSameScreen(as: stop) }
    guard isLoop || left.count >= table.catalog.redirectLimit else {
      left.append(stop)
      target = next
      declined = []
      // Even after a guard's trusted redirect, a server's word opens nothing internal for such a link.
      if stop.record.spec.isServerRule { isOutside = beganOutside }
      return
    }
    let trail: [String] = (left + [stop]).map(\.label)
    let route: String = trail.map(\.quoted).joined(separator: " → ")
    let limit: Int = table.catalog.redirectLimit
    var error: RoutingError =
      isLoop
      ? RoutingError(.redirectLoop, "The redirects go round in a loop: \(route).")
      : RoutingError(.redirectLimit, "There are more than \(limit) redirects: \(route) → ….")
    error.trail = trail
    throw error
  }

  /// Follows a guard's redirect, whose destination the app wrote and so trusts.
  mutating func divert(from stop: Stop, to next: RouteTarget) throws {
    try leave(stop, for: next)
    isOutside = false
    wasDiverted = true
  }

  /// Passes over better matches until one shows the route with `key`, if any does.
  mutating func prefer(routeKey key: String) {
    var walk: RouteWalk = self
    while let stop = try? walk.current(), !stop.record.spec.isServerRule {
      if (try? table.catalog.chain(for: stop))?.contains(where: { $0.record.key == key }) == true {
        self = walk
        return
      }
      walk.decline(stop.record)
    }
  }

  mutating func decline(_ record: RouteRecord) { declined.insert(record.key) }
}
