/// Where the query and the fragment lie in a link's bytes: from the first `?` or `#` to the end.
struct LinkTail: Sendable {
  private var start: Int32 = 0
  private var end: Int32 = 0

  init() {}

  init(from start: Int, to end: Int) {
    (self.start, self.end) = (Int32(truncatingIfNeeded: start), Int32(truncatingIfNeeded: end))
  }

  func fragment(_ bytes: Bytes) -> Range<Int>? {
    let hash: Int = hash(bytes)
    return hash < end ? hash + 1..<Int(end) : nil
  }

  /// The fragment read as a path and a query, for patterns that look inside it.
  func fragmentParts(_ bytes: Bytes) -> (path: Range<Int>, query: Range<Int>)? {
    guard let fragment = fragment(bytes) else { return nil }
    let mark: Int = bytes.offset(of: .question, in: fragment)
    return (
      bytes.trimmingSlashes(fragment.lowerBound..<mark),
      min(mark + 1, fragment.upperBound)..<fragment.upperBound
    )
  }

  func readQuery(_ bytes: Bytes, joiningFragment: Bool, options: LinkOptions) -> LinkQuery {
    var items: LinkQuery = LinkQuery()
    let hash: Int = hash(bytes)
    if hash > start { items.read(bytes, Int(start) + 1..<hash, plusIsSpace: options.plusIsSpace) }
    if joiningFragment, let inner = fragmentParts(bytes)?.query {
      items.read(bytes, inner, plusIsSpace: options.plusIsSpace)
    }
    return items
  }

  private func hash(_ bytes: Bytes) -> Int { bytes.offset(of: .hash, in: Int(start)..<Int(end)) }
}
