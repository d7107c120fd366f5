/// Every route that a link passes through, and how it ends. None of the app's screens is built.
package struct LinkTrace {
  /// The redirects followed, then the route that the link stopped at, if it reached one.
  package private(set) var records: [RouteRecord] = []
  package private(set) var error: RoutingError?

  /// The route that opens.
  package var destination: RouteRecord? { error == nil ? records.last : nil }

  package init(_ link: String, in catalog: RouteCatalog, fromOutside: Bool) {
    var walk: RouteWalk = RouteWalk(RouteTarget(.link(link)), in: catalog, isOutside: false)
    do {
      var stop: Stop
      repeat {
        stop = try walk.current()
        records.append(stop.record)
      } while try walk.followRule(of: stop)
      // Tested here rather than by the walk, which would not say which route refused.
      if fromOutside, !stop.record.isExternal {
        throw RoutingError(.notExternal, "\(stop.record.label.quoted) is not marked external.")
      }
      if !stop.record.isRedirect { _ = try catalog.chain(for: stop) }
    } catch {
      self.error =
        error as? RoutingError
        ?? RoutingError(.invalidParameter, "\(error)", underlyingError: error)
    }
  }
}

extension RouteRecord {
  /// For a redirect that unwraps a link: what goes between its own link and the wrapped one.
  package var wrapperMark: String? {
    guard case .redirect(.unwrap(let part)) = spec.kind else { return nil }
    guard case .queryItem(let key) = part else { return "#" }
    return (pattern?.conditions.isEmpty == false ? "&" : "?") + key.escapedForLink() + "="
  }
}
