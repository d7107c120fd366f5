import Foundation

/// A table's catalog, shared between threads, with the routes that are to be added on first use.
package final class RouteRegistry: Sendable {
  private struct State {
    var catalog: RouteCatalog
    var deferred: [@Sendable () -> [RouteBlueprint]] = []
    var isLoading: Bool = false
    /// The catalog as readers last got it. Nil after a change, so that changes need not copy it.
    var snapshot: Snapshot?
  }

  /// Lets a reader take the whole catalog by counting one reference.
  final class Snapshot: Sendable {
    let catalog: RouteCatalog

    init(_ catalog: RouteCatalog) { self.catalog = catalog }
  }

  private let state: Locked<State>
  /// Held while deferred routes load, so that other threads wait for them. The app's code runs
  /// under it and may use the table, hence recursive.
  private let loading: NSRecursiveLock = NSRecursiveLock()

  init(_ catalog: RouteCatalog) { state = Locked(State(catalog: catalog)) }

  /// The table as it is now. Later changes do not show in it.
  package var catalog: RouteCatalog { snapshot.catalog }

  var snapshot: Snapshot { state.withLock { $0.snapshot } ?? makeSnapshot() }

  /// Reads the table under the lock, which is quicker than taking a snapshot. `body` must be brief
  /// and call none of the app's code. Nil while routes wait to be added.
  @inline(__always)
  func peek<Result>(_ body: (inout RouteCatalog) -> Result?) -> Result? {
    state.withLock { $0.deferred.isEmpty && !$0.isLoading ? body(&$0.catalog) : nil }
  }

  private func makeSnapshot() -> Snapshot {
    if state.withLock({ !$0.deferred.isEmpty || $0.isLoading }) { loadDeferred() }
    return state.withLock { state in
      let snapshot: Snapshot = Snapshot(state.catalog)
      if state.deferred.isEmpty, !state.isLoading { state.snapshot = snapshot }
      return snapshot
    }
  }

  func addOnFirstUse(_ routes: @escaping @Sendable () -> [RouteBlueprint]) {
    state.withLock {
      $0.snapshot = nil
      $0.deferred.append(routes)
    }
  }

  func change(_ body: (inout RouteCatalog) throws -> Void) rethrows {
    try state.withLock {
      $0.snapshot = nil
      try body(&$0.catalog)
    }
  }

  /// Replaces the catalog with one made from other declarations, unless they have mistakes.
  func rebuild(_ declarations: (inout RouteCatalog) throws -> [RouteBlueprint]) throws {
    loadDeferred()
    // Removed builders may own objects whose `deinit` uses the table, so they die outside the lock.
    let old: RouteCatalog = try state.withLock { state in
      let old: RouteCatalog = state.catalog
      state.snapshot = nil
      let kept: [RouteBlueprint] = try declarations(&state.catalog)
      state.catalog = try state.catalog.rebuilt(from: kept)
      return old
    }
    withExtendedLifetime(old) {}
  }

  private func loadDeferred() {
    loading.lock()
    defer { loading.unlock() }
    let (pending, wasLoading): ([@Sendable () -> [RouteBlueprint]], Bool) = state.withLock {
      state in
      defer { (state.deferred, state.isLoading) = ([], true) }
      return (state.deferred, state.isLoading)
    }
    for routes in pending {
      let blueprints: [RouteBlueprint] = routes()
      change { catalog in
        do { try catalog.add(blueprints) } catch {
          catalog.deferredFailure = TableError(
            (catalog.deferredFailure?.problems ?? []) + ((error as? TableError)?.problems ?? []))
        }
      }
    }
    state.withLock { $0.isLoading = wasLoading }
  }
}
