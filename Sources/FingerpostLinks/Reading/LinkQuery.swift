/// A link's query: every item, decoded, in order.
public struct LinkQuery: Hashable, Sendable, ExpressibleByDictionaryLiteral {
  /// One key and its value.
  public struct Item: Hashable, Sendable {
    /// The text before `=`.
    public var key: String
    /// The text after `=`; empty for `?flag`.
    public var value: String

    /// Makes an item from unescaped text.
    public init(_ key: String, _ value: String) {
      self.key = key
      self.value = value
    }
  }

  /// The items in order. A key may repeat.
  public var items: [Item]

  /// Makes a query that keeps the order of `items`.
  public init(items: [Item] = []) { self.items = items }

  /// Makes a query whose items go by key.
  public init(_ dictionary: [String: String]) {
    items = dictionary.sorted { $0.key < $1.key }.map { Item($0.key, $0.value) }
  }

  /// Makes a query that keeps the order written.
  public init(dictionaryLiteral elements: (String, String)...) {
    items = elements.map { Item($0.0, $0.1) }
  }

  /// Whether there are no items.
  public var isEmpty: Bool { items.isEmpty }

  /// The last value of `key`.
  public subscript(key: String) -> String? { items.last { $0.key == key }?.value }

  /// Every value of `key`, in order.
  public func values(for key: String) -> [String] {
    items.compactMap { $0.key == key ? $0.value : nil }
  }

  /// The last value of each key.
  package var lastValues: [String: String] {
    Dictionary(items.lazy.map { ($0.key, $0.value) }) { _, later in later }
  }

  mutating func read(_ bytes: Bytes, _ range: Range<Int>, plusIsSpace: Bool) {
    var start: Int = range.lowerBound
    if items.isEmpty, !range.isEmpty { items.reserveCapacity(4) }
    while start < range.upperBound {
      let end: Int = bytes.offset(of: .ampersand, in: start..<range.upperBound)
      if end > start {
        let equals: Int = bytes.offset(of: .equals, in: start..<end)
        items.append(
          Item(
            PercentCoding.decode(bytes, start..<equals, plusIsSpace: plusIsSpace),
            PercentCoding.decode(bytes, min(equals + 1, end)..<end, plusIsSpace: plusIsSpace)))
      }
      start = end + 1
    }
  }
}
