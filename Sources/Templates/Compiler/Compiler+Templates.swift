import Support

/// The statements that reach other templates: `extends`, `block`, `include` and `import`.
extension Compiler {
    func extends(_ parent: Expression, at place: SourceLocation) throws(SyntaxError) -> Execute {
        guard surroundings.isAtTopLevel else {
            throw SyntaxError(message: "'extends' must be at the top level of a template", range: place.range)
        }
        needsLineage = true
        surroundings.followsExtends = true
        let (find, place) = (try template(parent), self.place(parent.range))
        return { frame, _ in
            try place.locating { try frame.lineage?.extend(find(frame).get()) }
            return .proceed
        }
    }

    func block(
        _ text: String, _ statements: [Statement], isScoped: Bool, isRequired: Bool, at place: SourceLocation
    ) throws(SyntaxError) -> Execute {
        guard blockNames.insert(text).inserted else {
            throw SyntaxError(message: "there are two blocks named '\(text)'", range: place.range)
        }
        needsLineage = true
        let name = Name(text)
        let block = try isolated { () throws(SyntaxError) in
            surroundings = Surroundings(escapes: surroundings.escapes, isInBlock: true, isAtTopLevel: false)
            let routine = try routine(statements, at: place.range)
            return CompiledBlock(
                routine: routine, superSlot: surroundings.layout.inputSlots["super"], isRequired: isRequired)
        }
        blocks.append((name, block))
        let context = isScoped ? visibleContext() : blockContext()
        return { frame, output in
            try place.locating {
                try frame.lineage?.runBlock(name, from: 0, in: context(frame), render: frame.render, into: &output)
            }
            return .proceed
        }
    }

    func include(_ names: Expression, ignoresMissing: Bool, withContext: Bool) throws(SyntaxError) -> Execute {
        let (find, place) = (try template(names), place(names.range))
        let context = withContext ? visibleContext() : nil
        return { frame, output in
            try place.locating {
                let found = try find(frame)
                if ignoresMissing, case .failure = found { return }
                try found.get().run(in: context?(frame), render: frame.render, into: &output)
            }
            return .proceed
        }
    }

    func module(_ names: Expression, withContext: Bool) throws(SyntaxError) -> Evaluate {
        let (find, place) = (try template(names), place(names.range))
        let context = withContext ? visibleContext() : nil
        return { frame in
            try place.locating {
                let template = try find(frame).get()
                if !withContext, let module = frame.render.modules[ObjectIdentifier(template)] { return module }
                var discarded = TextBuffer()
                let exports = try template.run(in: context?(frame), render: frame.render, into: &discarded)
                let module = try frame.render.keep(Module(exports))
                if !withContext { frame.render.modules[ObjectIdentifier(template)] = module }
                return module
            }
        }
    }

    func importNames(
        _ names: [(name: String, alias: String)], from template: Expression, withContext: Bool, at place: SourceLocation
    ) throws(SyntaxError) -> Execute {
        let module = try module(template, withContext: withContext)
        let imports = names.map { (name: Name($0.name), slot: slot(of: $0.alias)) }
        cost += imports.count
        return { frame, _ in
            let module = try module(frame)
            for (name, slot) in imports { frame.address(of: slot).pointee = module.attribute(name) }
            return .proceed
        }
    }

    /// Code that finds the first template that exists among one name or a list of them.
    private func template(
        _ names: Expression
    ) throws(SyntaxError) -> @Sendable (Frame) throws -> Result<CompiledTemplate, CallFailure> {
        let origin = name
        if case .literal(.string(let written)) = names.kind {
            let name = Name(Self.resolve(written, from: origin))
            let missing = CallFailure("there is no template named '\(name.text)'")
            return { try $0.render.template(named: name).map { .success($0) } ?? .failure(missing) }
        }
        let names = try compile(names)
        return { frame in
            let value = try names(frame)
            var tried: [String] = []
            for candidate in value.listItems ?? .stored([value]) {
                try frame.render.spend(1 + (candidate.string?.utf8.count ?? 0))
                if candidate.isMissing { continue }
                guard let written = candidate.string else {
                    throw CallFailure("expected a template's name, found \(candidate.kindName)")
                }
                let name = Self.resolve(written, from: origin)
                if let template = try frame.render.template(named: Name(name)) { return .success(template) }
                tried.append("'\(name)'")
            }
            guard !tried.isEmpty else { return .failure(CallFailure("the template's name is missing")) }
            return .failure(CallFailure("there is no template named \(tried.joined(separator: " or "))"))
        }
    }

    /// A name that starts with `./` or `../` is relative to the template that holds it, as in Nunjucks.
    private static func resolve(_ name: String, from origin: String) -> String {
        guard name.hasPrefix("./") || name.hasPrefix("../") else { return name }
        var path = Array(origin.split(separator: "/").dropLast())
        for part in name.split(separator: "/") where part != "." {
            if part == "..", let last = path.last, last != ".." { path.removeLast() } else { path.append(part) }
        }
        return path.joined(separator: "/")
    }
}

extension Render {
    /// A name that leads nowhere costs more, since the host may have searched a disk for it.
    fileprivate func template(named name: Name) throws -> CompiledTemplate? {
        let template = try environment.template(named: name)
        if template == nil { try spend(100) }
        return template
    }
}
