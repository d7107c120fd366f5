/// Turns a manifest into JSON, leaving out every default.
enum ManifestWriter {
  static func json(of manifest: RouteManifest) -> JSON {
    let options: JSON = .object([
      "ignoreCase": flag(manifest.options.ignoreCase),
      "plusIsSpace": flag(manifest.options.plusIsSpace),
      "mergeSlashes": flag(manifest.options.mergeSlashes),
      "redirectLimit": manifest.redirectLimit == 5 ? nil : JSON(manifest.redirectLimit),
    ])
    return .object([
      "version": JSON(RouteManifest.version),
      "origins": list(manifest.origins.map { JSON($0) }),
      "options": options.members?.isEmpty == true ? nil : options,
      "converters": list(manifest.converters.map { JSON($0) }),
      "parameterScreens": list(
        manifest.parameterScreens.map {
          .object(["parameter": JSON($0.parameter), "prefix": $0.prefix.map { JSON($0) }])
        }),
      "routes": JSON(manifest.routes.map(json)),
    ])
  }

  private static func json(of blueprint: RouteBlueprint) -> JSON {
    let route: RouteSpec = blueprint.spec
    var behaviour: (key: String, value: String)?
    switch route.kind {
    case .redirect(.pattern(let target)): behaviour = ("redirect", target)
    case .redirect(.unwrap(.queryItem(let key))): behaviour = ("unwrap", "?" + key)
    case .redirect(.unwrap(.fragment)): behaviour = ("unwrap", "#")
    case .redirect(.closure): behaviour = ("handler", "redirect")
    case .action: behaviour = ("handler", "action")
    default: break
    }
    let style: Presentation.Style = route.screen.presentation.style
    return .object([
      "name": route.name.map { JSON($0) },
      "pattern": JSON(route.pattern),
      "absolute": flag(route.isAbsolute),
      "aliases": list(
        route.aliases.map {
          .object([
            "pattern": JSON($0.pattern),
            "constants": $0.constants.isEmpty ? nil : JSON($0.constants),
          ])
        }),
      "presentation": style == .push ? nil : JSON(style.rawValue),
      behaviour?.key ?? "": behaviour.map { JSON($0.value) },
      "external": route.access.map { JSON($0 != .closed) },
      "placement": route.access == .open(.show) ? JSON("show") : nil,
      "start": flag(route.isStart),
      "children": list(blueprint.children.map(json)),
    ])
  }

  private static func flag(_ isSet: Bool) -> JSON? { isSet ? JSON(true) : nil }
  private static func list(_ elements: [JSON]) -> JSON? { elements.isEmpty ? nil : JSON(elements) }
}

extension RouteManifest {
  /// The catalog's routes as a tree, with groups dissolved and mounted routes under their parents.
  init(_ catalog: RouteCatalog) {
    origins = catalog.index.origins.map(\.text)
    options = catalog.index.options
    redirectLimit = catalog.redirectLimit
    converters = catalog.index.converters.map(\.name).sorted()
    parameterScreens = catalog.parameterScreens.sorted { $0.key < $1.key }.flatMap {
      name, bindings in
      bindings.map {
        ParameterBinding(
          parameter: name, prefix: $0.prefix.isEmpty ? nil : $0.prefix, place: $0.record.place)
      }
    }
    let children: [ObjectIdentifier?: [RouteRecord]] = Dictionary(
      grouping: catalog.records.filter { !$0.forms.isEmpty }
    ) {
      $0.parent.map(ObjectIdentifier.init)
    }
    func tree(under parent: RouteRecord?) -> [RouteBlueprint] {
      (children[parent.map(ObjectIdentifier.init)] ?? []).map { record in
        let whole: [String] = record.forms.map(\.pattern.text)
        let relative: [String] = record.forms.compactMap {
          parent?.pattern?.remainder(of: $0.pattern)
        }
        let patterns: [String] = relative.count == whole.count ? relative : whole
        var route: RouteSpec = record.spec
        route.pattern = patterns[0]
        route.aliases = zip(patterns, record.forms).dropFirst().map {
          RouteSpec.Alias(pattern: $0, constants: $1.constants)
        }
        route.isAbsolute = parent != nil && relative.count != whole.count
        route.access = record.access == (parent?.access ?? .closed) ? nil : record.access
        (route.parent, route.type, route.guards) = (nil, nil, [])
        return RouteBlueprint(route, children: tree(under: record))
      }
    }
    routes = tree(under: nil)
  }
}

extension ParsedPattern {
  /// The text that continues this pattern to give `whole`, if there is any.
  fileprivate func remainder(of whole: ParsedPattern) -> String? {
    let prefix: String = text.hasSuffix("/") ? text : text + "/"
    guard conditions.isEmpty, fragment == nil, whole.text.utf8.starts(with: prefix.utf8) else {
      return nil
    }
    return String(decoding: whole.text.utf8.dropFirst(prefix.utf8.count), as: UTF8.self)
  }
}
