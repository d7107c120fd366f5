/// A web link, in the pieces that a rule tests.
struct AssociationLink {
  struct Parts {
    /// Without trailing slashes.
    let path: [AssociationGlob.Token]
    let query: [AssociationGlob.Token]
    let items: [String: [[AssociationGlob.Token]]]
    let fragment: [AssociationGlob.Token]
  }

  let written: Parts
  let decoded: Parts

  /// Reads an `http` or `https` link, or a path that starts with a slash.
  init(_ link: String) throws {
    // An empty index matches nothing, but it names the fault in a malformed link.
    _ = try PatternIndex(options: LinkOptions()).firstMatch(link)
    var rest: ArraySlice<UInt8> = Array(link.utf8).drop { $0 <= 0x20 }
    while let last = rest.last, last <= 0x20 { rest.removeLast() }
    if link.isWebLink {
      rest = rest.drop { $0 != 0x2F }.dropFirst(2).drop { !"/?#".utf8.contains($0) }
    } else if rest.first != 0x2F {
      throw RoutingError(
        .invalidLink, "Only a web link can be a universal link. Start it with https:// or /.")
    }
    let (front, fragment): (ArraySlice<UInt8>, ArraySlice<UInt8>) = Self.cut(rest, at: "#")
    var (path, query): (ArraySlice<UInt8>, ArraySlice<UInt8>) = Self.cut(front, at: "?")
    while path.last == 0x2F { path.removeLast() }

    func parts(_ read: (ArraySlice<UInt8>) -> String) -> Parts {
      var items: [String: [[AssociationGlob.Token]]] = [:]
      for (name, value) in query.split(separator: 0x26).map({ Self.cut($0, at: "=") }) {
        items[read(name), default: []].append(AssociationGlob.literal(read(value)))
      }
      return Parts(
        path: AssociationGlob.literal(read(path)), query: AssociationGlob.literal(read(query)),
        items: items, fragment: AssociationGlob.literal(read(fragment)))
    }
    // A browser escapes spaces and non-ASCII text before the system sees the link.
    written = parts {
      PercentCoding.encode(String(decoding: $0, as: UTF8.self), keeping: Self.punctuation)
    }
    decoded = parts { $0.withUnsafeBufferPointer { PercentCoding.decode($0, $0.indices) } }
  }

  private static let punctuation: String = "!\"#$%&'()*+,/:;<=>?@[\\]^`{|}"

  private static func cut(_ bytes: ArraySlice<UInt8>, at mark: Unicode.Scalar)
    -> (ArraySlice<UInt8>, ArraySlice<UInt8>)
  {
    let index: Int = bytes.firstIndex(of: UInt8(ascii: mark)) ?? bytes.endIndex
    return (bytes[..<index], bytes[index...].dropFirst())
  }
}
