/// Comparing or hashing a string sorts each run of combining marks, in quadratic time, so one long
/// run could stall every later use of the text. Real text has runs of 30 at most.
package enum CombiningMarks {
  package static let runLimit: Int = 256
  /// A mark takes two bytes or more, so text of this length cannot overflow.
  static var safeLength: Int { 2 * runLimit }

  /// Whether `text` has a run that is over the limit.
  package static func overflow(_ text: String) -> Bool {
    guard text.utf8.count > safeLength else { return false }
    var run: Int = 0
    for scalar in text.unicodeScalars {
      run = isMark(scalar) ? run + 1 : 0
      if run > runLimit { return true }
    }
    return false
  }

  /// The same test on a link, whose marks may be escaped.
  static func overflow(link: Bytes) -> Bool {
    guard link.count > safeLength, link.contains(where: { $0 >= 0x80 || $0 == .percent }) else {
      return false
    }
    var decoded: [UInt8] = []
    var index: Int = 0
    while index < link.count { decoded.append(PercentCoding.nextByte(in: link, at: &index)) }
    return overflow(String(decoding: decoded, as: UTF8.self))
  }

  private static func isMark(_ scalar: Unicode.Scalar) -> Bool {
    // A few marks, such as U+0F73, have no class themselves but decompose into ones that do.
    scalar.value >= 0x300
      && (scalar.properties.canonicalCombiningClass != .notReordered
        || scalar.properties.isGraphemeExtend)
  }
}
