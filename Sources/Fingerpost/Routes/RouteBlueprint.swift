/// A declared route or group, with its children. It has no members of its own to use.
public struct RouteBlueprint: Sendable {
  private static let list: Boxed<RouteSpec> = Boxed(RouteSpec(.group, place: .described("")))

  /// Behind one reference, which the route's record shares, because blueprints are copied often.
  private(set) var boxedSpec: Boxed<RouteSpec>
  var children: [RouteBlueprint]
  /// Given by the table, which removes routes by it.
  var serial: Int = 0

  var spec: RouteSpec {
    get { boxedSpec.value }
    set { boxedSpec = Boxed(newValue) }
  }

  init(_ spec: consuming RouteSpec, children: [RouteBlueprint] = []) {
    boxedSpec = Boxed(spec)
    self.children = children
  }

  /// A bare list, which is a group only if a modifier is applied to it.
  init(listing members: [RouteBlueprint]) { (boxedSpec, children) = (Self.list, members) }

  /// The routes of a bare list; otherwise the route itself.
  var members: [RouteBlueprint] { boxedSpec === Self.list ? children : [self] }

  func addMembers(to list: inout [RouteBlueprint]) {
    if boxedSpec === Self.list { list += children } else { list.append(self) }
  }
}
