import Foundation

/// Redirects that a server sent, which are tried before the table's own routes.
final class ServerRules: Sendable {
  private let rules: RouteCatalog

  /// Checks the whole set against the table that it is for.
  init(_ manifest: RouteManifest, for catalog: RouteCatalog) throws {
    var problems: [TableProblem] = []
    if !Set(manifest.origins).isSubset(of: catalog.index.origins.map(\.text)) {
      problems.append(
        TableProblem(
          "Rules cannot add origins.", fix: "Write the scheme and host in a rule's pattern.",
          at: "origins"))
    }
    func marked(_ route: RouteBlueprint) -> RouteBlueprint {
      switch route.spec.kind {
      case .redirect(.pattern), .redirect(.unwrap): break
      default:
        problems.append(
          TableProblem(
            "A rule can only redirect.", fix: "Give it a redirect, or remove it.",
            at: route.spec.place)
        )
      }
      var rule: RouteBlueprint = route
      rule.spec.isServerRule = true
      rule.spec.isStart = false
      rule.children = route.children.map(marked)
      return rule
    }
    let blueprints: [RouteBlueprint] = manifest.routes.map(marked)
    var rules: RouteCatalog = RouteCatalog(
      index: catalog.index.emptied, redirectLimit: catalog.redirectLimit)
    do { try rules.add(blueprints) } catch let error as TableError { problems += error.problems }
    guard problems.isEmpty else { throw TableError(problems) }
    self.rules = rules

    var trial: RouteCatalog = catalog
    trial.serverRules = self
    problems = rules.records.compactMap { Self.problem(following: $0, in: trial) }
    guard problems.isEmpty else { throw TableError(problems) }
  }

  /// The rule for a destination. A name or a typed route is judged by its link.
  func stop(for target: RouteTarget, in catalog: RouteCatalog) throws -> Stop? {
    let link: String? =
      switch target.kind {
      case .link(let link): link
      case .named, .typed: try? catalog.stop(for: target).match.link
      default: nil
      }
    return try link.flatMap(rules.index.firstMatch).map(rules.stop)
  }

  /// Follows a rule with sample values, which fail only if none of them leads anywhere.
  private static func problem(following rule: RouteRecord, in catalog: RouteCatalog)
    -> TableProblem?
  {
    guard let pattern = rule.pattern, let target = rule.redirectTarget else { return nil }
    var failure: RoutingError?
    for sample in ["1", UUID.sample, "a"] {
      let values: [(String, String)] = pattern.parameters.map {
        ($0.name, $0.rule.accepts(sample) ? sample : $0.rule.accepts("1") ? "1" : UUID.sample)
      }
      let writer: LinkWriter = LinkWriter(
        pattern, parameters: Dictionary(values) { first, _ in first },
        options: catalog.index.options)
      guard let link = try? writer.link() else { continue }
      var walk: RouteWalk = RouteWalk(link.routeTarget, in: catalog, isOutside: false)
      do {
        _ = try walk.followRules()
        return nil
      } catch {
        failure = error as? RoutingError
      }
    }
    guard let failure, [.redirectLoop, .redirectLimit, .noMatch].contains(failure.code) else {
      return nil
    }
    // Samples cannot satisfy every regular expression or converter, nor stand for text in a route.
    if failure.code == .noMatch,
      catalog.records.contains(where: { $0.forms.contains { $0.pattern.couldMatch(target) } })
    {
      return nil
    }
    return TableProblem(
      failure.message, fix: "Point the rule at a route that this version of the app has.",
      at: rule.place)
  }
}

extension ParsedPattern {
  /// Whether some values for `target` might give a link that this pattern matches.
  fileprivate func couldMatch(_ target: ParsedPattern) -> Bool {
    let isOpenEnded: Bool = target.segments.last?.takesRest == true
    guard !target.parameters.isEmpty, isOpenEnded || segments.count == target.segments.count else {
      return false
    }
    return zip(segments, target.segments).allSatisfy { own, other in
      guard case .text(let text) = own.kind, case .text(let wanted) = other.kind else {
        return true
      }
      return text == wanted
    }
  }
}

extension RouteTable {
  /// Puts a server's redirects in force, in place of any earlier ones. The app fetches the bytes.
  ///
  /// Rules are tried before the table's routes, for links, names and typed routes alike. They cannot
  /// define screens, skip guards, or open an internal route for an outside link. A rule that leads
  /// to a web link sends it to the router's fallback.
  /// - Returns: Warnings about keys that were ignored.
  /// - Throws: `TableError` with every mistake. The earlier rules then stay in force.
  @discardableResult
  public func setServerRules(_ data: Data) throws -> [TableProblem] {
    let manifest: RouteManifest = try RouteManifest(data: data, file: "server rules")
    let rules: ServerRules = try ServerRules(manifest, for: registry.catalog)
    registry.change { $0.serverRules = rules }
    return manifest.warnings
  }

  /// Ends the rules that are in force.
  public func removeServerRules() { registry.change { $0.serverRules = nil } }
}
