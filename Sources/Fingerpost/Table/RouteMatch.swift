/// A route, and the values that it was reached with.
public struct RouteMatch: Sendable {
  /// Values that have been decoded, or given by name. A class, so that a match stays small.
  final class Values: Sendable {
    let parameters: [String: String]
    let query: LinkQuery
    let fragment: String?
    /// The pattern that the link matched, if it was not the main one.
    let matchedForm: Int
    /// The fragment as written, for a redirect to carry over.
    let spareFragment: String?
    /// For a screen bound to a parameter, the link of the route that showed it.
    let borrowedLink: String?
    /// The typed route that was asked for, which a built link must give back.
    let original: (any Route)?

    init(
      parameters: [String: String], query: LinkQuery, fragment: String?, matchedForm: Int,
      spareFragment: String?,
      borrowedLink: String?, original: (any Route)?
    ) {
      (self.parameters, self.query, self.fragment) = (parameters, query, fragment)
      (self.matchedForm, self.spareFragment) = (matchedForm, spareFragment)
      (self.borrowedLink, self.original) = (borrowedLink, original)
    }
  }

  package let record: RouteRecord
  private let values: Values?
  /// With no `values`, they are still in the link, and are decoded when they are read.
  private let text: String
  private let places: MatchPlaces
  private var typed: Boxed<any Route>?

  init(
    record: RouteRecord, parameters: [String: String], query: LinkQuery, fragment: String?,
    matchedForm: Int = 0, spareFragment: String? = nil,
    borrowedLink: String? = nil, original: (any Route)? = nil
  ) {
    (self.record, text, places) = (record, "", .nowhere)
    values = Values(
      parameters: parameters, query: query, fragment: fragment, matchedForm: matchedForm,
      spareFragment: spareFragment,
      borrowedLink: borrowedLink, original: original)
  }

  /// A match of the route's main pattern.
  init(record: consuming RouteRecord, link: String, places: MatchPlaces) {
    self.record = record
    (text, self.places, values) = (link, places, nil)
  }

  /// This match with its typed route worked out. Nil if the type does not accept the values.
  func decoded() -> RouteMatch? {
    guard let route = try? record.spec.type?.decode(self) else { return nil }
    var match: RouteMatch = self
    match.typed = Boxed(route)
    return match
  }

  /// The decoded path parameters, with those that conditions capture and an alias's constants.
  public var parameters: [String: String] { values?.parameters ?? found.parameters }
  /// The query items.
  public var query: LinkQuery { values?.query ?? places.query(in: text, options: record.options) }
  /// The text after `#`, if there was any.
  public var fragment: String? { values == nil ? places.fragment(in: text) : values?.fragment }

  private var found: PatternMatch {
    PatternMatch(
      id: 0, link: text, pattern: record.forms[0].pattern, places: places, options: record.options)
  }

  var matchedForm: Int { values?.matchedForm ?? 0 }
  var spareFragment: String? { values?.spareFragment }
  var borrowedLink: String? { values?.borrowedLink }
  private var original: (any Route)? { values?.original }

  /// The route's name.
  public var name: String? { record.name }

  /// The pattern that matched. Nil for a route with no link.
  public var pattern: RoutePattern? {
    record.forms.isEmpty ? nil : RoutePattern(record.forms[matchedForm].pattern.text)
  }

  /// A link that leads here, built from the values. Nil if the route has none.
  public var link: String? { try? builtLink() }

  /// One parameter.
  public subscript(name: String) -> String? {
    if let values { return values.parameters[name] }
    guard places.locatesEveryValue else { return found.parameter(name) }
    return places.located(name, among: record.segments, in: text)
  }

  /// One parameter as its converter's value: `Int`, `Double`, `Bool`, `UUID`, or the app's own.
  public subscript<Converted>(name: String, as type: Converted.Type) -> Converted? {
    guard let text = self[name] else { return nil }
    for form in record.forms {
      if let value = form.pattern.convert(text, parameter: name) as? Converted { return value }
    }
    return nil
  }

  /// The typed route that these values stand for, if the route is of that type.
  public func route<Value: Route>(as type: Value.Type) -> Value? {
    if let typed { return typed.value as? Value }
    return (try? record.spec.type?.decode(parameters: parameters, query: query)) as? Value
  }

  func builtLink() throws -> String {
    if let borrowedLink { return borrowedLink }
    guard let form = record.form(for: parameters) else {
      throw RoutingError(
        .wrongDestination, "\(record.label) has no link, because it does not conform to Route.")
    }
    if let original,
      let loss = record.spec.type?.loss(of: original, parameters: parameters, query: query)
    {
      throw loss
    }
    return try LinkWriter(form.pattern, parameters: parameters, options: record.options)
      .link(query: query, fragment: fragment)
  }
}

extension RouteMatch: Equatable {
  /// Matches are equal if their routes, parameters, queries and fragments are.
  public static func == (left: RouteMatch, right: RouteMatch) -> Bool {
    left.record.key == right.record.key && left.parameters == right.parameters
      && left.query == right.query
      && left.fragment == right.fragment
  }
}
