import FingerpostLinks
import Testing

struct MessageTests {
  @Test(arguments: [
    ("https://other.test/orders/1", "\"https://other.test\" is not listed"), ("/Orders/1", "case"),
    ("/orders//1", "empty segment"), ("app://orders/x", "\"x\" is not an integer"),
    ("/odrers/1", "Did you mean /orders/<int:id>?"), ("/find", "needs the query item <term>"),
    ("/orders/1/x", "one segment more"),
  ])
  func aNearMissIsNamed(link: String, hint: String) throws {
    let table = try matcher(["/orders/<int:id>", "/find?<term>"], origins: ["app://"])
    let error = try #require(failure { try table.match(link) })
    #expect(error.code == .noMatch)
    #expect(error.message.contains(hint), "\(error)")
  }

  static let badPatterns: [(String, String)] = [
    ("/:a/<int:a>", "twice"), ("/:a?<a>", "twice"), ("/<itn:a>", "Did you mean \"int\"?"),
    ("/:a(+)", "regular expression"), ("/:a(x", "does not close"), ("/<path:a>/b", "not last"),
    ("/*/b", "not last"),
    ("/a" * 65, "65 segments"), ((1...9).map { "/:p\($0)?" }.joined(), "optional"),
    ("/<a", "starts no parameter"),
    ("/:a:b", "nothing between"), ("/a*", "inside a segment"), ("/a/../b", "segment"),
    ("https://", "no host"),
    ("/a#b#c", "second"), ("/" + "a" * 9000, "8 KiB"),
    ("/" + (1...17).map { ":p\($0)-" }.joined(), "at most 16"),
  ]

  @Test(arguments: badPatterns.indices)
  func aBadPatternIsRefusedWithAMend(index: Int) throws {
    let (pattern, cause) = Self.badPatterns[index]
    let problem = try #require(problems { try matcher([pattern]) }.first)
    #expect(problem.description.contains(cause), "\(problem)")
    #expect(!problem.fix.isEmpty)
  }

  @Test func patternsAtTheLimitsAreAccepted() throws {
    #expect(try captures("/a" * 64, "/a" * 64) == [:])
    #expect(try captures((1...8).map { "/:p\($0)?" }.joined(), "/x") == ["p1": "x"])
  }

  @Test(arguments: [
    ("/u/:id", "u/<name>/"), ("/u", "/u/:page?"), ("/u/:id", "/u/:page?"), ("/:a.:b", "/:c.:d"),
    ("/s?a=1&<b>", "/s?b=:c&a=1"), ("/\u{E9}", "/e%CC%81"), ("app://U", "APP://u"),
    ("/\u{E9}?k=\u{E9}", "/\u{E9}?k=e\u{301}"), ("/s?\u{E9}=1", "/s?e\u{301}=1"),
  ])
  func patternsThatDifferOnlyInNamesAreRefused(first: String, second: String) {
    #expect(
      problems { try matcher([first, second]) }.first?.message.contains("same links") == true)
  }

  @Test func aRefusedPatternLeavesNothingBehind() throws {
    var table = try matcher(["/u"])
    #expect(throws: TableError.self) { try table.add("/u/:page?", value: "refused") }
    #expect(try table.matches("/u/2").isEmpty)
    try table.add("/u/:id", value: "added")
    #expect(try table.match("/u/2").value == "added")
  }

  @Test func everyBadOriginIsListed() {
    #expect(
      problems { try matcher([], origins: ["w.test", "app://", "https://", "app://:id"]) }.count
        == 3)
  }
}
