import FingerpostTesting
import Foundation

/// Random calls, gestures, foreign screens, slow guards and lost completions on one host.
@MainActor
public final class Simulation {
  /// What only some hosts' windows can be made to do, and to tell.
  public struct Extras {
    public var disturbances: [@MainActor () -> Void]
    /// Steps that overlapped, or calls that the platform would refuse.
    public var faults: @MainActor () -> [String]
    /// Undoes any disturbance that would keep the window from coming to rest.
    public var calm: @MainActor () -> Void

    public init(
      disturbances: [@MainActor () -> Void], faults: @escaping @MainActor () -> [String],
      calm: @escaping @MainActor () -> Void
    ) {
      self.disturbances = disturbances
      self.faults = faults
      self.calm = calm
    }
  }

  /// `SIMULATION_SEED` is the first seed, and `SIMULATION_STEPS` the total over all of them.
  public nonisolated static var seeds: [UInt64] {
    let first = setting("SIMULATION_SEED") ?? 1
    return (0..<max(1, (setting("SIMULATION_STEPS") ?? 10_000) / 1000)).map { UInt64(first + $0) }
  }

  private nonisolated static func setting(_ name: String) -> Int? {
    ProcessInfo.processInfo.environment[name].flatMap { Int($0) }
  }

  private let seed: UInt64
  private let rig: ContractRig
  private let extras: Extras
  private var random: SeededGenerator
  private var openCalls = 0
  private var openResults = 0
  private var closes: [ScreenID: Int] = [:]
  private var sleepers: [CheckedContinuation<Void, Never>] = []
  private var faults: [String] = []
  private var isCalm = false

  public init(seed: UInt64, driver: some HostDriver, extras: Extras) throws {
    self.seed = seed
    self.extras = extras
    rig = try ContractRig(driver)
    random = SeededGenerator(seed: seed)
    rig.guardBody = { [weak self] in try await self?.decide($0) ?? .refuse }
    rig.onBuild = { [weak self] in self?.watch($0) }
  }

  /// Throws, with the seed, at the first broken promise.
  public func run(steps: Int = 1000) async throws {
    for step in 1...steps {
      await act()
      if step % 50 == 0 || step == steps { try await checkAtRest(step: step) }
    }
  }

  private func act() async {
    switch Int.random(in: 0..<100, using: &random) {
    case 0..<36: call()
    case 36..<41: awaitResult()
    case 41..<46: if !rig.liveContexts.isEmpty { random.pick(rig.liveContexts).finish(1) }
    case 46..<50: rig.driver.userGoesBack()
    case 50..<54: rig.driver.userDismisses()
    case 54..<57: rig.driver.userTapsTab(at: random.pick([0, 1]))
    case 57..<59: _ = rig.driver.presentForeign(named: "foreign")
    case 59..<66: random.pick(extras.disturbances)()
    case 66..<70:
      if !sleepers.isEmpty { sleepers.remove(at: random.pick(Array(sleepers.indices))).resume() }
    case 70..<74: rig.clock.advance(by: random.pick([0.05, 0.5, 2]))
    default: await rig.driver.advance()
    }
    for _ in 0..<random.pick([0, 1, 1, 3]) { await nextTurn() }
  }

  private func link() -> String {
    let id = random.pick([1, 2])
    return random.pick([
      "/home", "/home/item/\(id)", "/home/item/\(id)/edit/more", "/account", "/account/orders",
      "/page/\(id)", "/page/\(id)",
      "/private", "/sheet/\(id)", "/cover", "/bare", "/terms", "/welcome/login", "/missing",
    ])
  }

  private func call() {
    let link = link()
    let verb = Int.random(in: 0..<14, using: &random)
    let options = NavigationOptions(
      animated: random.chance(80),
      from: random.chance(10) ? rig.liveContexts.randomElement(using: &random)?.id : nil,
      whileModal: random.pick([.inside, .inside, .beneath, .dismissFirst, .refuse]),
      force: random.chance(15))
    openCalls += 1
    let task = Task { [navigator = rig.navigator] in
      defer { openCalls -= 1 }
      switch verb {
      case 0, 1: try await navigator.go(link, options: options)
      case 2, 3: try await navigator.show(link, options: options)
      case 4: try await navigator.push(link, options: options)
      case 5: try await navigator.present(link, options: options)
      case 6: try await navigator.open(link, options: options)
      case 7: try await navigator.replace(with: link, options: options)
      case 8: try await navigator.pop(options: options)
      case 9: try await navigator.dismiss(options: options)
      case 10: try await navigator.back(to: link, options: options)
      case 11:
        try await navigator.setStack(
          ["/home", link], presentingLast: options.force, options: options)
      case 12: try await navigator.recheckGuards()
      default: try await navigator.backToRoot(options: options)
      }
    }
    if random.chance(5) { Task { task.cancel() } }
  }

  private func awaitResult() {
    let link = link()
    openResults += 1
    Task { [navigator = rig.navigator] in
      defer { openResults -= 1 }
      _ = try? await navigator.result(of: link, as: Int.self)
    }
  }

  private func decide(_ context: RouteContext) async throws -> GuardDecision {
    guard !isCalm else { return .allow }
    if random.chance(40) { await withCheckedContinuation { sleepers.append($0) } }
    switch Int.random(in: 0..<10, using: &random) {
    case 0: return .refuse
    case 1: return .redirect(to: link())
    case 2 where !isCalm:
      return try await context.result(of: "/sheet/9", as: Int.self) == nil ? .refuse : .allow
    default: return .allow
    }
  }

  private func watch(_ context: ScreenContext<any Sendable>) {
    context.onClose { [weak self, id = context.id] in
      self?.closes[id, default: 0] += 1
      if self?.closes[id] != 1 { self?.faults.append("\(id) was settled twice") }
      if self?.rig.location?.snapshot.allScreens.contains(id) == true {
        self?.faults.append("\(id) was settled while open")
      }
    }
    guard random.chance(10) else { return }
    context.setExitGuard { [weak self] in
      guard let self, !isCalm else { return true }
      await withCheckedContinuation { self.sleepers.append($0) }
      return random.chance(70)
    }
  }

  /// Lets everything end, and checks what must then hold.
  private func checkAtRest(step: Int) async throws {
    isCalm = true
    defer { isCalm = false }
    extras.calm()
    for sleeper in sleepers { sleeper.resume() }
    sleepers = []
    do {
      try await rest()
      let open =
        rig.location?.snapshot.allScreens.compactMap { rig.location?[$0] }.map(ContractRig.name)
        ?? []
      try rig.expect(rig.liveNames.sorted(), open.sorted(), "the screens in memory")
      let known = rig.location?.layers.map { $0.map { $0.map(ContractRig.name) ?? "foreign" } }
      try rig.expect(rig.driver.visibleNames, known ?? [], "the window")

      // Once every screen has left, nobody can have anything to wait for.
      for _ in 0..<20 where openCalls + openResults > 0 {
        for link in ["/welcome", "/home"] { send(link) }
        try await rest()
      }
      try rig.expect(openCalls + openResults, 0, "the callers left waiting")
      try rig.expect(faults + extras.faults(), [], "the faults")
      rig.forgetReleasedScreens()
    } catch {
      throw CheckFailure("Seed \(seed), step \(step): \(error)")
    }
  }

  private func send(_ link: String) {
    rig.navigator.go(link, options: NavigationOptions(force: true))
  }

  /// A lost completion takes a time-out to notice, so quiet counts only after one.
  private func rest() async throws {
    var count = -1
    while count != rig.reports.count {
      count = rig.reports.count
      for _ in 0..<2 {
        try await rig.settle()
        rig.clock.advance(by: 2)
      }
      try await rig.settle()
    }
  }
}
