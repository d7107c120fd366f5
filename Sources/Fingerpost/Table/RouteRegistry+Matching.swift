/// Matching for callers that do not navigate.
extension RouteRegistry {
  /// Most links lead straight to their route, and then nothing is decoded or allocated here.
  @inline(__always)
  func match(link: String, fromOutside: Bool) throws -> RouteMatch {
    var places: MatchPlaces = .nowhere
    let record: RouteRecord? = peek { catalog in
      guard let direct = catalog.index.directMatch(link) else { return nil }
      places = direct.places
      return catalog.record(openedBy: Int(direct.id), fromOutside: fromOutside)
    }
    guard let record else { return try snapshot.search(for: link, fromOutside: fromOutside) }
    guard record.isTyped else { return RouteMatch(record: record, link: link, places: places) }
    return try RouteMatch(record: record, link: link, places: places).decoded()
      ?? snapshot.match(link.routeTarget, fromOutside: fromOutside)
  }
}

extension RouteRegistry.Snapshot {
  @inline(never)
  fileprivate func search(for link: String, fromOutside: Bool) throws -> RouteMatch {
    guard catalog.serverRules == nil, catalog.deferredFailure == nil else {
      return try match(link.routeTarget, fromOutside: fromOutside)
    }
    guard let found = try catalog.index.search(for: link, options: catalog.index.options) else {
      throw RoutingError(.noMatch) {
        self.catalog.explaining(self.catalog.index.noMatch(link)).message
      }
    }
    return try catalog.record(openedBy: found.id, fromOutside: fromOutside)
      .map { RouteMatch(record: $0, link: link, places: found.places) }
      .flatMap { $0.record.isTyped ? $0.decoded() : $0 }
      ?? match(link.routeTarget, fromOutside: fromOutside)
  }

  func match(_ target: RouteTarget, fromOutside: Bool) throws -> RouteMatch {
    var walk: RouteWalk = RouteWalk(target, in: self, isOutside: fromOutside)
    return try walk.followRules().match
  }
}

extension RouteCatalog {
  /// The route whose main pattern matched, unless a rule, a redirect or its access has a say.
  @inline(__always)
  fileprivate func record(openedBy id: Int, fromOutside: Bool) -> RouteRecord? {
    guard serverRules == nil, patternOwners[id].form == 0 else { return nil }
    let record: RouteRecord = patternOwners[id].record
    return !record.isRedirect && (!fromOutside || record.isExternal) ? record : nil
  }
}
