// swift-tools-version: 6.0
import PackageDescription

func systemLibrary(_ name: String) -> Target {
    .systemLibrary(name: name, path: "Sources/System/\(name)")
}

func tests(of name: String) -> Target {
    .testTarget(name: "\(name)Tests", dependencies: [.target(name: name), "TestSupport"])
}

let package = Package(
    name: "apus",
    platforms: [.macOS(.v15)],
    products: [.executable(name: "apus", targets: ["apus"])],
    targets: [
        systemLibrary("CAllocator"),
        systemLibrary("CHashes"),
        systemLibrary("CYAML"),
        systemLibrary("CCMark"),
        systemLibrary("CMicroHTTPD"),
        systemLibrary("CCurl"),
        systemLibrary("CDomains"),

        .target(name: "Support", dependencies: ["CHashes"]),
        .target(name: "LenientCoding", dependencies: ["Support", "CYAML"]),
        .target(name: "Markdown", dependencies: ["Support", "CCMark"]),
        .target(name: "Highlighting", dependencies: ["Support"]),
        .target(name: "Templates", dependencies: ["Support"]),
        .target(name: "Content", dependencies: ["Support", "LenientCoding"]),
        .target(
            name: "Generator", dependencies: ["Content", "Markdown", "Highlighting", "Templates", "Domains"],
            plugins: ["EmbedTheme"]),
        .plugin(name: "EmbedTheme", capability: .buildTool(), path: "Sources/EmbedTheme"),
        .target(name: "Preview", dependencies: ["Support", "CAllocator", "CMicroHTTPD"]),
        .target(name: "Deploy", dependencies: ["Support", "LenientCoding", "CCurl"]),
        .target(name: "Domains", dependencies: ["Support", "CDomains"]),
        .executableTarget(name: "apus", dependencies: ["Generator", "Preview", "Deploy", "Domains"]),

        .target(name: "TestSupport", dependencies: ["Support"], path: "Tests/TestSupport"),
        tests(of: "Support"),
        tests(of: "LenientCoding"),
        tests(of: "Markdown"),
        tests(of: "Highlighting"),
        tests(of: "Templates"),
        tests(of: "Generator"),
        tests(of: "Preview"),
        tests(of: "Deploy"),
        tests(of: "Domains"),
    ]
)
