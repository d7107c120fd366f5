// The Linux build, where `CGFloat` is a type of its own, catches what this alias would let through.
public typealias CGFloat = Double

public struct CGPoint: Equatable, Sendable {
  public static let zero: CGPoint = CGPoint(x: 0, y: 0)
  public var x: CGFloat
  public var y: CGFloat

  public init(x: CGFloat, y: CGFloat) { fatalError() }
}

public struct CGSize: Equatable, Sendable {
  public static let zero: CGSize = CGSize(width: 0, height: 0)
  public var width: CGFloat
  public var height: CGFloat

  public init(width: CGFloat, height: CGFloat) { fatalError() }
}

public struct CGRect: Equatable, Sendable {
  public static let zero: CGRect = CGRect(origin: .zero, size: .zero)
  public var origin: CGPoint
  public var size: CGSize
  public var width: CGFloat { fatalError() }
  public var height: CGFloat { fatalError() }
  public var minX: CGFloat { fatalError() }
  public var midX: CGFloat { fatalError() }
  public var maxX: CGFloat { fatalError() }
  public var minY: CGFloat { fatalError() }
  public var midY: CGFloat { fatalError() }
  public var maxY: CGFloat { fatalError() }
  public var isEmpty: Bool { fatalError() }

  public func intersects(_ other: CGRect) -> Bool { fatalError() }

  public init(origin: CGPoint, size: CGSize) { fatalError() }
  public init(x: CGFloat, y: CGFloat, width: CGFloat, height: CGFloat) { fatalError() }
}

public typealias NSPoint = CGPoint
public typealias NSSize = CGSize
public typealias NSRect = CGRect

public struct NSEdgeInsets: Sendable {
  public var top: CGFloat

  public init(top: CGFloat, left: CGFloat, bottom: CGFloat, right: CGFloat) { fatalError() }
}

public enum NSRectEdge: UInt, Sendable {
  case minX, minY, maxX, maxY
}
