import LenientCoding
import Support

/// Hugo's settings and front matter have no fixed shape, so they are read by path.
extension Node {
    /// The first of these dotted paths that has a value.
    func hugoValue(_ paths: String...) -> Node? { hugoValues(paths).first }

    func hugoText(_ paths: String...) -> String? { hugoValues(paths).compactMap { $0.text?.trimmed.nonEmpty }.first }

    func hugoFlag(_ paths: String...) -> Bool? { hugoValues(paths).compactMap { try? $0.boolean() }.first }

    func hugoTexts(_ path: String) -> [String] { hugoValue(path)?.items.compactMap { $0.text?.trimmed.nonEmpty } ?? [] }

    private func hugoValues(_ paths: [String]) -> [Node] {
        paths.compactMap { $0.pieces(separatedBy: ".").reduce(self as Node?) { $0?[$1] } }.filter { !$0.isEmpty }
    }
}
