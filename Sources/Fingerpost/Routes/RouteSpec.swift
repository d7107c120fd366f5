/// Everything declared about one route or group.
struct RouteSpec: Sendable {
  enum Kind: Sendable {
    case group
    /// With no maker, the route relies on screens bound to its parameters.
    case screen(ScreenMaker?)
    indirect case parameterScreen(String, ScreenMaker)
    case action(RouteAction)
    indirect case redirect(RedirectRule)
  }

  indirect enum Parent: Hashable, Sendable {
    case name(String)
    case type(ObjectIdentifier, name: String)
  }

  struct Alias: Sendable {
    let pattern: String
    let constants: [String: String]
  }

  /// Where a route was declared, for error messages.
  enum Place: Sendable, CustomStringConvertible {
    case code(file: StaticString, line: UInt32)
    case described(String)

    init(_ file: StaticString, _ line: UInt) {
      self = .code(file: file, line: UInt32(clamping: line))
    }

    var description: String {
      switch self {
      case .code(let file, let line): "\(file):\(line)"
      case .described(let text): text
      }
    }
  }

  var kind: Kind
  var pattern: String?
  var name: String?
  var aliases: [Alias] = []
  var type: RouteType?
  var parent: Parent?
  var guards: [RouteGuard] = []
  /// Boxed, so that the many routes which set nothing share one.
  private var settings: Boxed<ScreenSettings> = ScreenSettings.standard
  private let declaredAt: Place
  /// Nil inherits.
  var access: OutsideAccess?
  var isAbsolute: Bool
  var isStart: Bool = false
  var isServerRule: Bool = false

  var place: String { declaredAt.description }
  var isGroup: Bool { if case .group = kind { true } else { false } }

  var screen: ScreenSettings {
    get { settings.value }
    set { settings = Boxed(newValue) }
  }

  init(
    _ kind: Kind, pattern: String? = nil, type: RouteType? = nil, name: String? = nil, place: Place
  ) {
    self.kind = kind
    self.pattern = type?.pattern ?? pattern
    self.isAbsolute = type != nil
    self.type = type
    self.name = name
    declaredAt = place
  }
}

/// Whether, and how, a link from outside the app opens a route.
enum OutsideAccess: Sendable, Equatable {
  case closed
  case open(LinkPlacement)
}

/// Where an outside link puts its screen.
public enum LinkPlacement: String, Sendable {
  /// Where the route belongs, with its tab and ancestors.
  case go
  /// On top of what is showing.
  case show
}

/// How a screen is shown and closed.
struct ScreenSettings: Sendable {
  static let standard: Boxed<ScreenSettings> = Boxed(ScreenSettings())

  var presentation: Presentation = .push
  var choosePresentation: (@MainActor @Sendable (RouteMatch, RouteMatch?) -> Presentation)?
  var transition: ScreenTransition = .system
  var chooseTransition: (@MainActor @Sendable (RouteMatch, RouteMatch?) -> ScreenTransition)?
  var whileModal: ModalPolicy = .inside
  var tab: TabDescription?
  var refreshesInPlace: Bool = false
  var isDismissible: Bool = true
  var exitGuard: (@MainActor @Sendable (RouteContext) async -> Bool)?
}

/// A builder with its view and result types erased.
struct ScreenMaker: Sendable {
  let contextType: AnyScreenContext.Type
  let build: @MainActor @Sendable (AnyScreenContext) throws -> Any?

  init<Output: Sendable, Content>(
    _ build: @escaping @MainActor @Sendable (ScreenContext<Output>) throws -> Content?
  ) {
    contextType = ScreenContext<Output>.self
    self.build = { context in
      guard let context = context as? ScreenContext<Output>, let content = try build(context) else {
        return nil
      }
      return .some(content)
    }
  }
}

typealias RouteAction = @MainActor @Sendable (RouteContext) async throws -> ActionResult

enum RedirectRule: Sendable {
  case pattern(String)
  case unwrap(LinkPart)
  case closure(@MainActor @Sendable (RouteContext) async throws -> RouteTarget)
}
