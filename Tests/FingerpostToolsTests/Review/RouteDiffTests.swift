import FingerpostTools
import Testing

struct RouteDiffTests {
  private func diff(_ old: [String], _ new: [String]) throws -> RouteDiff {
    RouteDiff(from: try ReviewTables.table(old), to: try ReviewTables.table(new))
  }

  @Test(arguments: [
    (["a /a/:id"], ["a /a/:key"]),
    (["_ /a/:id"], ["_ /a/:key"]),
    (["_ /a/<int:id>"], ["_ /a/:id/:tab?"]),
    (["a /a/:id"], ["renamed /a/:id"]),
    (["a /a/:id"], ["a /b/:id", "/a/:id -> /b/:id"]),
    (["a /a", "b /b"], ["b /b", "/a -> /b"]),
    (["a /a internal"], []),
  ])
  func harmlessChangesAreNoBreak(old: [String], new: [String]) throws {
    #expect(try diff(old, new).breaks == [])
  }

  @Test(arguments: [
    (["a /a/:id"], ["a /a/<int:id>"], "app://a/x"),
    (["a /a/:id"], ["a /a/:id", "b /a/new"], "app://a/new"),
    (["a /a"], ["a /a internal"], "app://a"),
    (["a /a", "b /b"], ["a /z", "b /b", "/a -> /b"], "app://a"),
    (["_ /about"], ["_ /*"], "app://about"),
    (["a /a/:c([A-Z]{2,3})"], ["a /a/:c([A-Z]{2})"], "app://a/AAA"),
    (["a /a/:c(en|fr|de)"], ["a /a/:c(en|de)"], "app://a/fr"),
    (["a /a/@:user"], ["a /a/@:user", "b /a/:name.json"], "app://a/@x.json"),
    (["a /a#/room/:id"], ["a /a#/room/<int:id>"], "app://a#/room/x"),
    (["a /a?k"], ["a /a?k=:k"], "app://a?k="),
    (["a /a/:id"], ["a /b/:id", "c /b/new", "/a/:id -> /b/:id"], "app://a/new"),
  ])
  func aBreakComesWithItsLink(old: [String], new: [String], example: String) throws {
    #expect(try diff(old, new).breaks.map(\.link) == [example])
  }

  @Test(arguments: ["ignoreCase", "mergeSlashes", "plusIsSpace"])
  func droppingAnOptionBreaksTheLinksThatNeededIt(option: String) throws {
    let routes = ["a /a/b?k=c%20d"]
    let old = try ReviewTables.table(routes, options: "{\"\(option)\": true}")
    #expect(RouteDiff(from: old, to: try ReviewTables.table(routes)).breaks.count == 1)
  }

  @Test func listsRoutesThatBecameExternal() throws {
    let found = try diff(["a /a internal", "b /b"], ["a /a", "b /b", "c /c"]).newlyExternal
    #expect(found.map(\.route) == ["a", "c"])
    #expect(found.map(\.isNew) == [false, true])
  }

  @Test func saysWhatItCouldNotTry() throws {
    #expect(try diff([#"a /:c(\x{4E2D})"#], []).caveats.count == 1)
  }

  @Test func aLargeTableIsComparedWhole() throws {
    let routes = (0..<100).flatMap {
      ["l\($0) /s\($0)", "d\($0) /s\($0)/<int:id>/:tab?", "/old\($0)/:id -> /s\($0)/:id"]
    }
    let found = try diff(routes, routes.filter { !$0.hasPrefix("l99 ") })
    #expect(found.breaks.map(\.link) == ["app://s99"])
    #expect(found.caveats == [])
  }
}
