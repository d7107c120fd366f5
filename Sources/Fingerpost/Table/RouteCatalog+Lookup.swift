/// Finds the route for a destination, and the screens that lie beneath it.
extension RouteCatalog {
  /// The route for `target`, before redirects. A link passes over routes in `declined`, and over
  /// typed routes that cannot hold its values.
  func stop(for target: RouteTarget, declined: Set<String> = []) throws -> Stop {
    do {
      let stop: Stop = try find(target, declined: declined)
      guard !declined.contains(stop.record.key) else { throw Self.declined(stop.record.label) }
      return stop
    } catch let error as RoutingError
      where [.noMatch, .unknownName, .unknownRoute].contains(error.code)
    {
      throw explaining(error)
    }
  }

  /// An error for a route that was not found, with any reason that the table has for lacking it.
  func explaining(_ error: RoutingError) -> RoutingError {
    if let deferredFailure {
      return RoutingError(
        .invalidTable, deferredFailure.description, underlyingError: deferredFailure)
    }
    guard !mounts.isEmpty else { return error }
    return RoutingError(error.code) {
      error.message + (unmounted.first.map { " Note that at \($0)" } ?? "")
    }
  }

  private func find(_ target: RouteTarget, declined: Set<String>) throws -> Stop {
    switch target.kind {
    case .link(let link):
      return try find(link: link, declined: declined)
    case .named(let route):
      guard let record = byName[route.name] else {
        throw RoutingError(.unknownName) {
          "No route is named \(route.name.quoted)." + route.name.suggestion(from: byName.keys)
        }
      }
      return try record.stop(
        parameters: route.parameters, query: route.query, fragment: route.fragment)
    case .typed(let route):
      guard let record = byType[ObjectIdentifier(type(of: route))] else {
        let name: String = "\(type(of: route))"
        throw RoutingError(
          .unknownRoute, "\(name) is not in the table. Add it with Screen(\(name).self).")
      }
      return try record.stop(for: route)
    case .tab(let id, let parameters):
      guard let record = tabs.first(where: { $0.label == id }) else {
        throw RoutingError(.unknownName, "No tab is named \(id.quoted).")
      }
      return try record.stop(parameters: parameters, query: [:], fragment: nil)
    case .start:
      guard let start else {
        throw RoutingError(
          .noMatch,
          "The table has no start location. Add a tab or a root, or mark a route asStart().")
      }
      return try start.stop(parameters: [:], query: [:], fragment: nil)
    case .screen(let content):
      return Stop(readyMade: content)
    }
  }

  private func find(link: String, declined: Set<String>) throws -> Stop {
    guard let first = try index.firstMatch(link) else { throw index.noMatch(link) }
    var failure: (any Error)?
    do {
      if declined.isEmpty { return try stop(for: first) }
    } catch {
      failure = error
    }
    for match in try index.allMatches(link)
    where !declined.contains(patternOwners[match.id].record.key) {
      if let stop = try? stop(for: match) { return stop }
    }
    throw failure ?? Self.declined(link)
  }

  func stop(for found: PatternMatch) throws -> Stop {
    let (record, form): (RouteRecord, Int) = patternOwners[found.id]
    var parameters: [String: String] = found.parameters
    if form > 0 { parameters.merge(record.forms[form].constants) { captured, _ in captured } }
    let match: RouteMatch = RouteMatch(
      record: record, parameters: parameters, query: found.query, fragment: found.fragment,
      matchedForm: form,
      spareFragment: found.spareFragment)
    return Stop(
      match: match,
      value: try record.spec.type?.decode(parameters: parameters, query: match.query))
  }

  private static func declined(_ what: String) -> RoutingError {
    RoutingError(.declined, "Every route for \(what.quoted) declined it.")
  }

  /// The screens of `leaf` and of its ancestors, outermost first. Empty for an action.
  func chain(for leaf: Stop) throws -> [Stop] {
    let bound: [Stop]? = boundScreens(for: leaf)
    guard bound != nil || leaf.record.maker != nil else {
      if leaf.record.isAction { return [] }
      let unbound: String =
        leaf.record.ownPathParameters.first { binding(of: $0, for: leaf.record) == nil } ?? ""
      throw RoutingError(
        .wrongDestination,
        "\(leaf.record.label) has no builder, and no screen is bound to its parameter \(unbound.quoted)."
      )
    }
    let ancestors: [RouteRecord] = leaf.record.ancestors
    var chain: [Stop] = []
    chain.reserveCapacity(ancestors.count + 1)
    for record in ancestors where !record.isRedirect {
      let stop: Stop = try record.stop(beneath: leaf.match)
      if let screens = boundScreens(for: stop) {
        chain += screens
      } else if record.maker != nil {
        chain.append(stop)
      }
    }
    if let bound { chain += bound } else { chain.append(leaf) }
    return chain
  }

  /// A screen for each of the route's own path parameters, if every one is bound.
  private func boundScreens(for stop: Stop) -> [Stop]? {
    guard !parameterScreens.isEmpty, let pattern = stop.record.pattern else { return nil }
    let names: [String] = stop.record.ownPathParameters.filter { stop.match.parameters[$0] != nil }
    let records: [RouteRecord] = names.compactMap { binding(of: $0, for: stop.record) }
    guard !names.isEmpty, records.count == names.count else { return nil }
    let order: [String] = pattern.parameters.map(\.name)
    return zip(names, records).map { name, record in
      let known: [String] = order.prefix { $0 != name } + [name]
      return Stop(
        match: RouteMatch(
          record: record, parameters: stop.match.parameters.filter { known.contains($0.key) },
          query: stop.match.query, fragment: stop.match.fragment, borrowedLink: stop.match.link),
        loan: Stop.Loan(
          lender: stop.match,
          presentation: name == names[0] && stop.record.style.isModal
            ? stop.record.spec.screen.presentation : nil))
    }
  }

  private func binding(of name: String, for record: RouteRecord) -> RouteRecord? {
    parameterScreens[name]?
      .filter {
        $0.prefix.isEmpty
          || record.key.hasPrefix($0.prefix.hasSuffix("/") ? $0.prefix : $0.prefix + "/")
      }
      .max { $0.prefix.utf8.count < $1.prefix.utf8.count }?.record
  }
}

extension RouteRecord {
  /// The path parameters that no ancestor's screen stands for.
  fileprivate var ownPathParameters: [String] {
    let inherited: [String] =
      ancestors.last { !$0.isRedirect }?.pattern?.parameters.map(\.name) ?? []
    return (pattern?.allSegments ?? []).flatMap(\.parameters).map(\.name).filter {
      !inherited.contains($0)
    }
  }

  /// This route with values given by name, which are checked as if a link were being built.
  func stop(parameters: [String: String], query: LinkQuery, fragment: String?) throws -> Stop {
    guard let form = form(for: parameters) else {
      throw RoutingError(
        .wrongDestination, "\(label) has no link, so it opens only from a value of its type.")
    }
    let writer: LinkWriter = LinkWriter(form.pattern, parameters: parameters, options: options)
    _ = try writer.link(query: query, fragment: fragment)
    let captured: [String: String] = captured(from: parameters, by: form)
    let match: RouteMatch = RouteMatch(
      record: self, parameters: captured, query: try writer.completing(query), fragment: fragment)
    return Stop(
      match: match, value: try spec.type?.decode(parameters: captured, query: match.query))
  }

  fileprivate func stop(for route: any ScreenRoute) throws -> Stop {
    guard let form = forms.first, let type = spec.type, let codable = route as? any Route
    else {
      return Stop(
        match: RouteMatch(record: self, parameters: [:], query: [:], fragment: nil), value: route)
    }
    let (parameters, query): ([String: String], LinkQuery) = try type.encode(
      codable, for: form.pattern)
    let complete: LinkQuery = try LinkWriter(form.pattern, parameters: parameters, options: options)
      .completing(query)
    return Stop(
      match: RouteMatch(
        record: self, parameters: captured(from: parameters, by: form), query: complete,
        fragment: nil, original: codable),
      value: route)
  }

  /// This route as an ancestor of `leaf`, with its own share of the parameters.
  fileprivate func stop(beneath leaf: RouteMatch) throws -> Stop {
    let parameters: [String: String] =
      forms.first.map { captured(from: leaf.parameters, by: $0) } ?? [:]
    func stop(query: LinkQuery) throws -> Stop {
      Stop(
        match: RouteMatch(record: self, parameters: parameters, query: query, fragment: nil),
        value: try spec.type?.decode(parameters: parameters, query: query))
    }
    // The query is meant for the leaf, so an item that this route cannot read is no failure.
    return try (try? stop(query: leaf.query)) ?? stop(query: [:])
  }

  /// The parameters that matching a link to `form` would have given.
  private func captured(from parameters: [String: String], by form: Form) -> [String: String] {
    var captured: [String: String] = form.constants
    form.pattern.forEachParameter { parameter in
      captured[parameter.name] = parameters[parameter.name] ?? (parameter.name == "*" ? "" : nil)
    }
    return captured
  }
}
