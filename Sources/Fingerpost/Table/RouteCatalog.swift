/// The contents of a table at one moment. A navigation works from one copy throughout.
package struct RouteCatalog: Sendable {
  /// Routes that name a parent which has not been added yet.
  struct Mount: Sendable {
    let blueprint: RouteBlueprint
    let scope: RouteScope
  }

  package internal(set) var index: PatternIndex
  package let redirectLimit: Int
  var guards: [RouteGuard] = []
  /// What was added, from which everything below can be made again.
  var declarations: [RouteBlueprint] = []
  var nextSerial: Int = 1

  package internal(set) var records: [RouteRecord] = []
  /// By pattern number.
  package internal(set) var patternOwners: [(record: RouteRecord, form: Int)] = []
  var byName: [String: RouteRecord] = [:]
  var byType: [ObjectIdentifier: RouteRecord] = [:]
  /// Each binding applies to the routes whose patterns start with its prefix.
  var parameterScreens: [String: [(prefix: String, record: RouteRecord)]] = [:]
  var tabs: [RouteRecord] = []
  var declaredStart: RouteRecord?
  var firstRoot: RouteRecord?
  var mounts: [RouteSpec.Parent: [Mount]] = [:]
  /// Why routes that were to be added on first use are missing.
  var deferredFailure: TableError?

  var serverRules: ServerRules?

  init(index: PatternIndex, redirectLimit: Int) {
    self.index = index
    self.redirectLimit = redirectLimit
  }

  var start: RouteRecord? { declaredStart ?? tabs.first ?? firstRoot }

  var tabDescriptions: [TabDescription] {
    tabs.map { record in
      var tab: TabDescription =
        record.spec.screen.tab
        ?? TabDescription(title: record.label, icon: nil, selectedIcon: nil)
      tab.id = record.label
      return tab
    }
  }

  /// A problem for each declaration that still waits for its parent.
  var unmounted: [TableProblem] {
    mounts.flatMap { parent, waiting in
      waiting.map { mount in
        switch parent {
        case .name(let name):
          TableProblem(
            "No route is named \(name.quoted), so nothing can be mounted under it.",
            fix: "Add that route." + name.suggestion(from: byName.keys),
            at: mount.blueprint.spec.place)
        case .type(_, let name):
          TableProblem(
            "\(name) is not in the table, so nothing can be mounted under it.",
            fix: "Add that route.",
            at: mount.blueprint.spec.place)
        }
      }
    }.sorted { $0.place < $1.place }
  }

  /// Adds every declaration, or none.
  mutating func add(_ blueprints: [RouteBlueprint]) throws {
    let numbered: [RouteBlueprint] = blueprints.map { number($0, depth: 0) }
    let problems: [TableProblem] = compile(numbered)
    guard problems.isEmpty else {
      // Copying first would make every add cost as much as the table; undoing is the rare path.
      self = try rebuilt(from: declarations)
      throw TableError(problems)
    }
    declarations += numbered
  }

  /// The declarations without those that `isRemoved` picks, or their children.
  func removing(where isRemoved: (RouteBlueprint) -> Bool) -> [RouteBlueprint] {
    func prune(_ blueprints: [RouteBlueprint]) -> [RouteBlueprint] {
      blueprints.filter { !isRemoved($0) }.map { blueprint in
        var kept: RouteBlueprint = blueprint
        kept.children = prune(blueprint.children)
        return kept
      }
    }
    return prune(declarations)
  }

  /// The declarations with `replacement` in place of the one numbered `serial`.
  mutating func replacing(_ serial: Int, with replacement: RouteBlueprint) -> [RouteBlueprint] {
    let numbered: RouteBlueprint = number(replacement, depth: 0)
    func swap(_ blueprints: [RouteBlueprint]) -> [RouteBlueprint] {
      blueprints.map { old in
        var new: RouteBlueprint = old.serial == serial ? numbered : old
        if old.serial == serial {
          new.spec.parent = new.spec.parent ?? old.spec.parent
        } else {
          new.children = swap(old.children)
        }
        return new
      }
    }
    return swap(declarations)
  }

  func rebuilt(from declarations: [RouteBlueprint]) throws -> RouteCatalog {
    var catalog: RouteCatalog = RouteCatalog(index: index.emptied, redirectLimit: redirectLimit)
    catalog.guards = guards
    catalog.serverRules = serverRules
    catalog.nextSerial = nextSerial
    catalog.deferredFailure = deferredFailure
    catalog.declarations = declarations
    let problems: [TableProblem] = catalog.compile(declarations)
    guard problems.isEmpty else { throw TableError(problems) }
    return catalog
  }

  private mutating func number(_ blueprint: RouteBlueprint, depth: Int) -> RouteBlueprint {
    var numbered: RouteBlueprint = blueprint
    numbered.serial = nextSerial
    nextSerial += 1
    // Compiling reports anything this deep, and never looks further.
    if !blueprint.children.isEmpty, depth <= 2 * Self.depthLimit {
      numbered.children = blueprint.children.map { number($0, depth: depth + 1) }
    }
    return numbered
  }
}
