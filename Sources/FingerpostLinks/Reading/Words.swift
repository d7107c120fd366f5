/// Eight bytes at once, the first in the lowest bits.
extension UInt64 {
  static var highBits: UInt64 { 0x8080_8080_8080_8080 }

  @inline(__always)
  init(repeating byte: UInt8) { self = 0x0101_0101_0101_0101 &* UInt64(byte) }

  /// Not zero if any byte is `byte`. Its lowest set bit is in the first such byte.
  @inline(__always)
  func find(_ byte: UInt8) -> UInt64 {
    let difference: UInt64 = self ^ UInt64(repeating: byte)
    return (difference &- UInt64(repeating: 1)) & ~difference & .highBits
  }

  /// For a word of ASCII.
  var asciiLowercased: UInt64 {
    let fromA: UInt64 = self &+ UInt64(repeating: 0x80 - 0x41)
    let pastZ: UInt64 = self &+ UInt64(repeating: 0x80 - 0x5B)
    return self | (fromA & ~pastZ & .highBits) &>> 2
  }
}

extension UnsafeBufferPointer<UInt8> {
  /// The eight bytes from `index`, with zeros in place of any from `end` on. `index` must be below `end`.
  @inline(__always)
  func word(at index: Int, before end: Int) -> UInt64 {
    guard count >= 8 else { return shortWord(at: index, before: end) }
    // No branch depends on the length of a segment, which a processor cannot foresee.
    let from: Int = Swift.min(index, count &- 8)
    let loaded: UInt64 = UnsafeRawBufferPointer(self).loadUnaligned(
      fromByteOffset: from, as: UInt64.self)
    let wanted: UInt64 = .max &>> UInt64(truncatingIfNeeded: 64 &- 8 &* Swift.min(end &- index, 8))
    return (loaded.littleEndian &>> UInt64(truncatingIfNeeded: 8 &* (index &- from))) & wanted
  }

  @inline(never)
  private func shortWord(at index: Int, before end: Int) -> UInt64 {
    var (word, offset): (UInt64, Int) = (0, end)
    while offset > index {
      offset &-= 1
      word = word &<< 8 | UInt64(self[offset])
    }
    return word
  }

  /// The offset of the first byte in `range` that `find` marks, or the range's end.
  @inline(__always)
  func offset(in range: Range<Int>, where find: (UInt64) -> UInt64) -> Int {
    var index: Int = range.lowerBound
    while index < range.upperBound {
      let marks: UInt64 = find(word(at: index, before: range.upperBound))
      if marks != 0 { return index &+ marks.trailingZeroBitCount &>> 3 }
      index &+= 8
    }
    return range.upperBound
  }

  /// The offset of the first `byte`, which is not zero, in `range`, or the range's end.
  @inline(__always)
  func offset(of byte: UInt8, in range: Range<Int>) -> Int { offset(in: range) { $0.find(byte) } }
}
