/// The characters that stand for TeX's commands in plain text.
enum FormulaSymbols {
    static let raised: [Character: Character] = forms(of: "0123456789+-=()niT∘′", as: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵀ°′")
    static let lowered: [Character: Character] = forms(of: "0123456789+-=()ijkmn", as: "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₘₙ")
    static let numberSets: [String: String] = ["N": "ℕ", "Z": "ℤ", "Q": "ℚ", "R": "ℝ", "C": "ℂ"]
    static let accents: [String: String] = [
        "hat": "\u{302}", "widehat": "\u{302}", "tilde": "\u{303}", "bar": "\u{304}", "overline": "\u{305}",
        "dot": "\u{307}", "ddot": "\u{308}", "vec": "\u{20D7}",
    ]

    static let named: [String: String] = {
        let pairs = """
            alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ iota ι kappa κ lambda λ mu μ
            nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi φ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ
            Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω times × cdot · div ÷ pm ± mp ∓ ast * circ ∘ oplus ⊕ otimes ⊗
            le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥ geqslant ≥ ne ≠ neq ≠ lt < gt > ll ≪ gg ≫ approx ≈ equiv ≡ sim ∼ propto ∝
            in ∈ notin ∉ subset ⊂ subseteq ⊆ supset ⊃ supseteq ⊇ cup ∪ cap ∩ emptyset ∅ varnothing ∅ setminus ∖
            forall ∀ exists ∃ neg ¬ land ∧ wedge ∧ lor ∨ vee ∨ to → rightarrow → gets ← leftarrow ← mapsto ↦
            Rightarrow ⇒ implies ⇒ Leftarrow ⇐ Leftrightarrow ⇔ iff ⇔ sum ∑ prod ∏ int ∫ oint ∮ partial ∂ nabla ∇
            infty ∞ hbar ℏ ell ℓ prime ′ angle ∠ perp ⊥ top T mid | vert | lvert | rvert | Vert ‖ | ‖ dots … ldots …
            cdots ⋯ vdots ⋮ ddots ⋱ langle ⟨ rangle ⟩ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ lbrace { rbrace } bmod mod
            """.split(whereSeparator: \.isWhitespace).map(String.init)
        let symbols = stride(from: 1, to: pairs.count, by: 2).map { (pairs[$0 - 1], pairs[$0]) }
        let spaces = [",", ";", ":", "quad", "qquad"].map { ($0, " ") }
        return Dictionary(symbols + spaces) { first, _ in first }
    }()

    private static let styles: Set<String> = [
        "!", "operatorname", "boldsymbol", "bm", "bf", "rm", "it", "mbox", "boxed", "underline", "displaystyle",
        "limits", "nolimits", "nonumber", "notag", "hline", "big", "Big", "bigg", "Bigg", "bigl", "bigr", "Bigl",
        "Bigr",
    ]

    /// Whether the command only changes how its surroundings look.
    static func isStyle(_ name: String) -> Bool {
        name.hasPrefix("math") || name.hasPrefix("text") || styles.contains(name)
    }

    private static func forms(of plain: String, as small: String) -> [Character: Character] {
        Dictionary(zip(plain, small)) { first, _ in first }
    }
}
