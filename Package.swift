// swift-tools-version: 6.0
import PackageDescription

func systemLibrary(_ name: String) -> Target {
    .systemLibrary(name: name, path: "Sources/System/\(name)")
}

/// `others` are the further targets that the tests import.
func tests(of name: String, importing others: [Target.Dependency] = ["Support", "TestSupport"]) -> Target {
    .testTarget(name: "\(name)Tests", dependencies: [.target(name: name)] + others)
}

/// The fuzz targets are a test suite, except that `make fuzz` builds them as a program.
var fuzzing: Target {
    let needs: [Target.Dependency] = [
        "Support", "LenientCoding", "Markdown", "Highlighting", "Templates", "Content", "Rendering", "Publishing",
        "Deploy", "Importing", "TestSupport",
    ]
    let path = "Tests/FuzzTests"
    return Context.environment["APUS_FUZZ"] == nil
        ? .testTarget(name: "FuzzTests", dependencies: needs, path: path, exclude: ["Fuzzer.swift"])
        : .executableTarget(
            name: "Fuzzer", dependencies: needs, path: path, exclude: ["FuzzTests.swift"],
            // The default linker, gold, fails on the sanitizers' runtime.
            linkerSettings: [.unsafeFlags(["-use-ld=lld"])])
}

let package = Package(
    name: "apus",
    platforms: [.macOS(.v15)],
    products: [.executable(name: "apus", targets: ["apus"])],
    targets: [
        systemLibrary("CAllocator"),
        systemLibrary("CHashes"),
        systemLibrary("CStrings"),
        systemLibrary("CYAML"),
        systemLibrary("CCMark"),
        systemLibrary("CMicroHTTPD"),
        systemLibrary("CCurl"),
        systemLibrary("CDomains"),
        systemLibrary("CPassphrase"),
        systemLibrary("CZlib"),
        .systemLibrary(name: "CLibXML", path: "Sources/System/CLibXML", pkgConfig: "libxml-2.0"),
        .target(name: "CTOML", path: "Sources/System/CTOML"),

        .target(name: "Support", dependencies: ["CAllocator", "CHashes", "CLibXML", "CStrings"]),
        .target(name: "LenientCoding", dependencies: ["Support", "CTOML", "CYAML"]),
        .target(name: "Markdown", dependencies: ["Support", "CCMark"], plugins: ["EmbedEmoji"]),
        .plugin(name: "EmbedEmoji", capability: .buildTool(), path: "Sources/EmbedEmoji"),
        .target(name: "Highlighting", dependencies: ["Support"]),
        .target(name: "Templates", dependencies: ["Support"]),
        .target(name: "Content", dependencies: ["Support", "LenientCoding", "Markdown"]),
        .target(
            name: "Rendering",
            dependencies: ["Support", "LenientCoding", "Markdown", "Highlighting", "Templates", "Content"],
            plugins: ["EmbedTheme"]),
        .target(
            name: "Publishing", dependencies: ["Support", "LenientCoding", "Content", "Rendering", "Domains", "CZlib"]),
        .plugin(name: "EmbedTheme", capability: .buildTool(), path: "Sources/EmbedTheme"),
        .target(name: "Importing", dependencies: ["Support", "LenientCoding", "Markdown", "Content", "CLibXML"]),
        .target(name: "Preview", dependencies: ["Support", "CMicroHTTPD"]),
        .target(name: "Deploy", dependencies: ["Support", "LenientCoding", "CCurl"]),
        .target(name: "Domains", dependencies: ["Support", "CDomains"]),
        .target(
            name: "Commands",
            dependencies: [
                "Support", "LenientCoding", "Markdown", "Content", "Rendering", "Publishing", "Preview", "Deploy",
                "Domains", "Importing", "CPassphrase",
            ],
            linkerSettings: [.linkedLibrary("bsd", .when(platforms: [.linux]))]),
        .executableTarget(name: "apus", dependencies: ["Commands"]),

        .target(name: "TestSupport", dependencies: ["Support"], path: "Tests/TestSupport"),
        tests(of: "Support", importing: ["TestSupport"]),
        tests(of: "LenientCoding"),
        tests(of: "Markdown"),
        tests(of: "Highlighting"),
        tests(of: "Templates"),
        tests(of: "Content", importing: ["Support", "LenientCoding", "TestSupport"]),
        tests(
            of: "Publishing",
            importing: ["Support", "LenientCoding", "Templates", "Content", "Rendering", "TestSupport"]),
        tests(
            of: "Importing",
            importing: ["Support", "LenientCoding", "Markdown", "Content", "Publishing", "TestSupport"]),
        tests(of: "Preview"),
        tests(of: "Deploy", importing: ["Support", "LenientCoding", "TestSupport"]),
        tests(of: "Domains", importing: ["Support"]),
        tests(of: "Commands", importing: ["Support"]),
        fuzzing,
    ],
    cxxLanguageStandard: .cxx17
)
