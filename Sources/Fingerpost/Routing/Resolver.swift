/// Takes a destination through its redirects and guards, to screens or an action.
@MainActor
final class Resolver {
  private(set) var walk: RouteWalk
  private var table: RouteRegistry.Snapshot { walk.table }
  private let extra: Any?
  private let source: NavigationSource
  private let navigator: Navigator
  private var provided: [Any] = []
  /// The route that was reached last.
  private(set) var leaf: RouteRecord?
  private(set) var isRunningAction: Bool = false
  var runsActions: Bool = true
  /// Called when the destination turns out to be a screen, before its guards run.
  var onScreenFound: (() -> Void)?

  init(_ walk: RouteWalk, extra: Any?, source: NavigationSource, navigator: Navigator) {
    self.walk = walk
    self.extra = extra
    self.source = source
    self.navigator = navigator
  }

  /// Makes the next `resolve()` pass over the route that the last one gave.
  func declineLastRoute() { if let leaf { walk.decline(leaf) } }

  /// The chain to show, or nothing if an action has dealt with the destination.
  func resolve() async throws -> [Visit] {
    while true {
      try Task.checkCancellation()
      var stop: Stop = try walk.current()
      leaf = stop.record
      if stop.record.isRedirect {
        // What it inherits is left to its destination, or those guards would run twice.
        if try await pass(stop.record.spec.guards, at: &stop, chain: []) {
          try await redirect(from: stop)
        }
        continue
      }
      let chain: [Stop] = try table.catalog.chain(for: stop)
      guard !chain.isEmpty || runsActions else {
        throw RoutingError(
          .wrongDestination, "\(stop.record.label) is an action, so it has no screen.")
      }
      let query: LinkQuery = stop.match.query
      if !chain.isEmpty { onScreenFound?() }
      guard try await pass(table.catalog.guards(for: stop, chain: chain), at: &stop, chain: chain)
      else { continue }
      guard chain.isEmpty else {
        // A guard may have changed the query.
        let final: [Stop] = stop.match.query == query ? chain : try table.catalog.chain(for: stop)
        let matches: [RouteMatch] = final.map { $0.match }
        return final.map { visit($0, chain: matches) }
      }
      if try await runAction(of: stop) == .handled { return [] }
      declineLastRoute()
    }
  }

  /// Whether the guards of a screen that is already open still allow it. If not, `walk` may have
  /// been diverted.
  func stillAllows(_ open: Stop) async -> Bool {
    var stop: Stop = open
    if let lender = open.loan?.lender {
      stop = Stop(
        match: lender,
        value: try? lender.record.spec.type?.decode(
          parameters: lender.parameters, query: lender.query))
    }
    return
      (try? await pass(table.catalog.guards(for: stop, chain: [open]), at: &stop, chain: [open]))
      == true
  }

  /// Runs guards in order. False if one sent the walk elsewhere.
  private func pass(_ guards: [RouteGuard], at stop: inout Stop, chain: [Stop]) async throws -> Bool
  {
    for check in guards {
      var label: String { stop.record.label }
      let decision: GuardDecision
      do { decision = try await check(context(stop, chain: chain)) } catch {
        try Task.checkCancellation()
        throw RoutingError(.refused, "A guard of \(label) threw: \(error)", underlyingError: error)
      }
      try Task.checkCancellation()
      switch decision.kind {
      case .allow(let value):
        if let value { provided.append(value) }
      case .refuse(let reason):
        throw RoutingError(.refused, reason ?? "A guard refused \(label).")
      case .redirect(let target):
        guard let same = try? table.catalog.stop(for: target), same.isSameScreen(as: stop) else {
          try walk.divert(from: stop, to: target)
          return false
        }
        if !same.match.query.isEmpty { stop = same }
      }
    }
    return true
  }

  private func redirect(from stop: Stop) async throws {
    guard try !walk.followRule(of: stop),
      case .redirect(.closure(let choose)) = stop.record.spec.kind
    else { return }
    let target: RouteTarget
    do { target = try await choose(context(stop, chain: [])) } catch {
      try Task.checkCancellation()
      throw RoutingError.failed("The redirect at \(stop.record.label)", error)
    }
    try walk.leave(stop, for: target)
  }

  private func runAction(of stop: Stop) async throws -> ActionResult {
    guard case .action(let run) = stop.record.spec.kind else { return .declined }
    isRunningAction = true
    defer { isRunningAction = false }
    do { return try await run(context(stop, chain: [])) } catch {
      try Task.checkCancellation()
      throw RoutingError.failed("The action \(stop.record.label)", error)
    }
  }

  private func context(_ stop: Stop, chain: [Stop]) -> RouteContext {
    RouteContext(visit(stop, chain: chain.map { $0.match }), navigator: navigator)
  }

  private func visit(_ stop: Stop, chain: [RouteMatch]) -> Visit {
    Visit(
      stop: stop, extra: extra, provided: provided, chain: chain, source: source, link: walk.link)
  }
}

extension RouteCatalog {
  /// Global guards, then inherited ones, the route's own, and those of screens bound to parameters.
  func guards(for stop: Stop, chain: [Stop]) -> [RouteGuard] {
    guard !stop.isReadyMade else { return [] }
    var all: [RouteGuard] = guards.isEmpty ? stop.record.guards : guards + stop.record.guards
    for screen in chain where screen.match.borrowedLink != nil { all += screen.record.spec.guards }
    return all
  }
}
