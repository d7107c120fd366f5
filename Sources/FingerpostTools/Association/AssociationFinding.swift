/// One thing that is wrong, or doubtful, in an association file.
public struct AssociationFinding: Hashable, Sendable, CustomStringConvertible {
  /// How much a finding matters.
  public enum Severity: String, Sendable {
    /// The file does not do what it appears to.
    case error
    /// The file may be as intended.
    case warning
  }

  /// The kind of finding. Later releases may add codes.
  public struct Code: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
    /// The name that the command prints.
    public let rawValue: String

    /// Makes one from its printed name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The name that the command prints.
    public var description: String { rawValue }

    /// A comma before a closing bracket, which JSON does not allow.
    public static let trailingComma: Code = Code(rawValue: "trailingComma")
    /// The file is UTF-16, or starts with a byte-order mark.
    public static let encoding: Code = Code(rawValue: "encoding")
    /// The file is over 128 KB.
    public static let tooLarge: Code = Code(rawValue: "tooLarge")
    /// An app ID is not a team ID, a dot and a bundle ID.
    public static let badAppID: Code = Code(rawValue: "badAppID")
    /// A key that the system ignores, often a misspelt one.
    public static let unknownKey: Code = Code(rawValue: "unknownKey")
    /// A key that should be there is not.
    public static let missingKey: Code = Code(rawValue: "missingKey")
    /// A value of the wrong type or form.
    public static let badValue: Code = Code(rawValue: "badValue")
    /// One entry has keys of both the legacy and the modern format.
    public static let mixedFormats: Code = Code(rawValue: "mixedFormats")
    /// A rule that decides no link.
    public static let neverApplies: Code = Code(rawValue: "neverApplies")
    /// The file does not open a link to an external route.
    public static let routeLeftOut: Code = Code(rawValue: "routeLeftOut")
    /// No example link could be made for an external route.
    public static let routeNotChecked: Code = Code(rawValue: "routeNotChecked")
    /// The file claims a link that the app cannot open from outside.
    public static let cannotOpen: Code = Code(rawValue: "cannotOpen")
  }

  /// How much it matters.
  public let severity: Severity
  /// The kind of finding.
  public let code: Code
  /// The line of the file, if one is to blame.
  public let line: Int?
  /// The cause, and how to put it right.
  public let message: String
  /// A link that shows the problem.
  public let link: String?

  init(_ severity: Severity, _ code: Code, line: Int?, _ message: String, link: String? = nil) {
    self.severity = severity
    self.code = code
    self.line = line
    self.message = message
    self.link = link
  }

  /// The line, the severity and the message.
  public var description: String {
    (line.map { "line \($0): " } ?? "") + "\(severity.rawValue): \(message)"
  }
}
