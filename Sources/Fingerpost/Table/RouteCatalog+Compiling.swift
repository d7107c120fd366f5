/// Turns declarations into records, gathering every mistake on the way.
extension RouteCatalog {
  static let depthLimit: Int = 64

  mutating func compile(_ blueprints: [RouteBlueprint]) -> [TableProblem] {
    var problems: [TableProblem] = []
    for blueprint in blueprints { compile(blueprint, in: RouteScope(), problems: &problems) }
    return problems
  }

  private mutating func compile(
    _ blueprint: RouteBlueprint, in outer: RouteScope, problems: inout [TableProblem]
  ) {
    var scope: RouteScope = outer
    if let wanted = blueprint.spec.parent {
      guard let parent = record(for: wanted) else {
        // Spelling is checked now, so that the mistake is reported to the module that made it.
        checkSyntax(of: blueprint, problems: &problems)
        return mounts[wanted, default: []].append(Mount(blueprint: blueprint, scope: outer))
      }
      scope = RouteScope(
        base: parent.pattern, parent: parent, guards: parent.guards + outer.guards,
        access: outer.access == .closed ? parent.access : outer.access, groups: outer.groups,
        depth: parent.ancestors.count + 1)
    }
    if !blueprint.spec.guards.isEmpty { scope.guards += blueprint.spec.guards }
    scope.access = blueprint.spec.access ?? scope.access

    var own: [TableProblem] = []
    let forms: RouteRecord.Forms = forms(of: blueprint, in: scope, problems: &own)
    let isBroken: Bool = !own.isEmpty
    var added: RouteRecord?
    switch blueprint.spec.kind {
    case .group:
      scope.groups += blueprint.spec.name.map { [$0] } ?? []
      if blueprint.spec.isStart || !blueprint.spec.aliases.isEmpty {
        own.append(
          TableProblem(
            "A group cannot have an alias or be the start.", fix: "Say so on one of its routes."))
      }
    case .parameterScreen(let name, _):
      bind(name, to: blueprint, in: scope, problems: &own)
    default:
      guard scope.depth < Self.depthLimit else {
        return problems.append(
          TableProblem(
            "Routes are nested over 64 deep.", fix: "Flatten them.", at: blueprint.spec.place))
      }
      added = addRecord(
        blueprint, forms: isBroken ? RouteRecord.Forms() : forms, in: scope, problems: &own)
    }
    for problem in own { problems.append(problem.at(blueprint.spec.place)) }

    // A child's pattern means nothing after a broken one, but its spelling can still be checked.
    guard !isBroken else {
      for child in blueprint.children { checkSyntax(of: child, problems: &problems) }
      return
    }
    if !blueprint.children.isEmpty {
      scope.base = forms.first?.pattern ?? scope.base
      if let added { (scope.parent, scope.depth) = (added, scope.depth + 1) }
      for child in blueprint.children { compile(child, in: scope, problems: &problems) }
    }
    if let added, !mounts.isEmpty { compileMounts(under: added, problems: &problems) }
  }

  private mutating func compileMounts(under record: RouteRecord, problems: inout [TableProblem]) {
    let parents: [RouteSpec.Parent?] = [
      record.name.map { .name($0) }, record.spec.type.map { .type($0.id, name: $0.name) },
    ]
    for case let parent? in parents {
      for mount in mounts.removeValue(forKey: parent) ?? [] {
        compile(mount.blueprint, in: mount.scope, problems: &problems)
      }
    }
  }

  private func record(for parent: RouteSpec.Parent) -> RouteRecord? {
    switch parent {
    case .name(let name): byName[name]
    case .type(let id, _): byType[id]
    }
  }

  private func checkSyntax(of blueprint: RouteBlueprint, problems: inout [TableProblem]) {
    var own: [TableProblem] = []
    _ = forms(of: blueprint, in: RouteScope(base: ParsedPattern()), problems: &own)
    problems += own.map { $0.at(blueprint.spec.place) }
    for child in blueprint.children { checkSyntax(of: child, problems: &problems) }
  }

  private func forms(
    of blueprint: RouteBlueprint, in scope: RouteScope, problems: inout [TableProblem]
  ) -> RouteRecord.Forms {
    let base: ParsedPattern? = blueprint.spec.isAbsolute ? nil : scope.base
    var forms: RouteRecord.Forms = RouteRecord.Forms()
    func add(_ text: String, constants: [String: String]) {
      do {
        let own: ParsedPattern = try ParsedPattern(
          text, converters: index.converters, isRelative: base != nil)
        let whole: ParsedPattern = try base?.appending(own) ?? own
        // A prefix may be just `https://`, which is no pattern until a child adds the host.
        if !blueprint.spec.isGroup { problems += whole.problems }
        forms.append(RouteRecord.Form(pattern: whole, constants: constants))
      } catch {
        problems += [error as? TableProblem].compactMap { $0 }
      }
    }
    if let text = blueprint.spec.pattern { add(text, constants: [:]) }
    for alias in blueprint.spec.aliases { add(alias.pattern, constants: alias.constants) }
    return forms
  }

  private mutating func addRecord(
    _ blueprint: RouteBlueprint, forms: RouteRecord.Forms, in scope: RouteScope,
    problems: inout [TableProblem]
  ) -> RouteRecord {
    let key: String? = forms.first?.pattern.text(reusing: blueprint.spec.pattern ?? "")
    let record: RouteRecord = RouteRecord(
      key: key ?? blueprint.spec.type.map { "\($0.name) \($0.id)" } ?? "",
      blueprint: blueprint,
      forms: forms, scope: scope,
      redirectTarget: redirectTarget(of: blueprint, forms: forms, problems: &problems),
      options: index.options)
    records.append(record)
    if scope.parent != nil || blueprint.spec.isStart { problems += record.placementProblems }
    if let type = blueprint.spec.type, let pattern = record.pattern {
      problems += type.problems(fitting: pattern)
    }

    for number in 0..<forms.endIndex {
      let (inserted, id): (Bool, Int) = index.insert(forms[number].pattern)
      if inserted {
        patternOwners.append((record, number))
      } else {
        let (other, otherForm): (RouteRecord, Int) = patternOwners[id]
        problems.append(
          .duplicate(
            forms[number].pattern.text,
            of: "\(other.forms[otherForm].pattern.text.quoted) at \(other.place)"
          ))
      }
    }
    if let name = blueprint.spec.name, let other = byName.updateValue(record, forKey: name) {
      problems.append(
        TableProblem(
          "The name \(name.quoted) is already used at \(other.place).", fix: "Rename one of them.")
      )
    }
    if let type = blueprint.spec.type, let other = byType.updateValue(record, forKey: type.id),
      forms.isEmpty
    {
      problems.append(
        TableProblem(
          "\(type.name) is already served at \(other.place).", fix: "Remove one of them."))
    }
    if blueprint.spec.isStart {
      if let other = declaredStart {
        problems.append(
          TableProblem("The start location is already set at \(other.place).", fix: "Keep one."))
      }
      declaredStart = record
    }
    if record.style.isAnchored, record.maker != nil {
      if record.style == .tab {
        tabs.append(record)
      } else if firstRoot == nil, record.needsNoValues {
        firstRoot = record
      }
    }
    return record
  }

  private func redirectTarget(
    of blueprint: RouteBlueprint, forms: RouteRecord.Forms, problems: inout [TableProblem]
  ) -> ParsedPattern? {
    guard case .redirect(.pattern(let text)) = blueprint.spec.kind else { return nil }
    do {
      let target: ParsedPattern = try ParsedPattern(text, converters: index.converters)
      problems += target.problems
      let optional: [String] = target.optionalNames + ["*"]
      for form in forms {
        let known: [String] = form.pattern.parameters.map(\.name) + form.constants.keys
        for name in target.parameters.map(\.name)
        where !known.contains(name) && !optional.contains(name) {
          problems.append(
            TableProblem(
              "The redirect to \(text.quoted) needs \(name.quoted), which \(form.pattern.text) does not capture.",
              fix: "Capture it, or write a value in its place." + name.suggestion(from: known)))
        }
      }
      return target
    } catch {
      problems += [error as? TableProblem].compactMap { $0 }
      return nil
    }
  }

  private mutating func bind(
    _ name: String, to blueprint: RouteBlueprint, in scope: RouteScope,
    problems: inout [TableProblem]
  ) {
    let prefix: String = scope.base?.text ?? ""
    if let other = parameterScreens[name]?.first(where: { $0.prefix == prefix }) {
      problems.append(
        TableProblem(
          "The parameter \(name.quoted) is already bound at \(other.record.place).",
          fix: "Remove one, or put each in a group with its own prefix."))
    }
    var own: RouteBlueprint = blueprint
    own.spec.name = ":" + name
    let record: RouteRecord = RouteRecord(
      key: "\(prefix) :\(name)", blueprint: own, scope: scope, options: index.options)
    parameterScreens[name, default: []].append((prefix, record))
  }
}

extension RouteRecord {
  /// Whether the route can be opened with no values at all.
  fileprivate var needsNoValues: Bool {
    (try? stop(parameters: [:], query: [:], fragment: nil)) != nil
  }

  fileprivate var placementProblems: [TableProblem] {
    var problems: [TableProblem] = []
    if style.isAnchored, let parent {
      problems.append(
        TableProblem(
          "\(label) is a \(style.rawValue), so it cannot be a child of \(parent.label).",
          fix: "Move it to the top level, or present it another way."))
    }
    if spec.isStart, !forms.isEmpty || spec.type != nil, !needsNoValues {
      problems.append(
        TableProblem(
          "\(label) needs values, so it cannot be the start.", fix: "Start with a redirect to it.")
      )
    }
    if parent?.forms.isEmpty == true, let type = parent?.spec.type, type.pattern == nil {
      problems.append(
        TableProblem(
          "\(type.name) has no link, so it cannot be built as the parent of \(label).",
          fix: "Conform it to Route, or move the child out."))
    }
    guard forms.isEmpty == false || spec.type?.pattern == nil && spec.pattern == nil
    else { return problems }
    let supplies: [[String]] =
      forms.isEmpty ? [[]] : forms.map { $0.pattern.parameters.map(\.name) + $0.constants.keys }
    for ancestor in ancestors where !ancestor.isRedirect {
      guard let pattern = ancestor.pattern else { continue }
      for name in pattern.parameters.map(\.name)
      where !pattern.optionalNames.contains(name) && !supplies.allSatisfy({ $0.contains(name) }) {
        problems.append(
          TableProblem(
            "\(label) lacks \(name.quoted), which its ancestor \(pattern.text) needs.",
            fix: "Add that parameter to its pattern, or move it out."))
      }
    }
    return problems
  }
}
