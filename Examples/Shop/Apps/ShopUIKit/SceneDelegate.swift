import FingerpostUIKit
import ShopApp

final class SceneDelegate: UIResponder, UIWindowSceneDelegate {
  private static let account: Account = Account()

  var window: UIWindow?
  private var router: Router<UIViewController>?

  func scene(
    _ scene: UIScene, willConnectTo session: UISceneSession, options: UIScene.ConnectionOptions
  ) {
    guard let scene = scene as? UIWindowScene else { return }
    let window: UIWindow = UIWindow(windowScene: scene)
    let router: Router<UIViewController> = Router(Self.routes(), window: window)
    router.fallback = .browser(in: scene).or(.notFoundScreen())
    router.onFailure = { print("Navigation failed:", $0) }
    router.restore(from: session)
    router.receive(options)
    window.makeKeyAndVisible()
    (self.window, self.router) = (window, router)
  }

  func scene(_ scene: UIScene, openURLContexts contexts: Set<UIOpenURLContext>) {
    router?.receive(contexts)
  }

  func scene(_ scene: UIScene, continue activity: NSUserActivity) { router?.receive(activity) }

  func stateRestorationActivity(for scene: UIScene) -> NSUserActivity? {
    router?.stateRestorationActivity(type: "example.shop.state")
  }

  private static func routes() -> RouteTable<UIViewController> {
    do {
      let routes: RouteTable<UIViewController> = try shopRoutes(
        account: account, menu: .overlay(Overlay(.edge(.leading)))
      ) { PageController($0) }
      try routes.add(
        Screen<UIViewController>("/offers") { _ in
          OffersController(nibName: nil, bundle: nil)
        }
        .tab(title: "Offers", icon: .symbol("tag")))
      return routes
    } catch {
      fatalError("The route table has mistakes:\n\(error)")
    }
  }
}
