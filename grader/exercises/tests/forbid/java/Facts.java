package mazegrader.compiler;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import javax.lang.model.element.*;
import javax.lang.model.type.*;

/** Reads javac's trees. The parts of a program are its classes, methods and fields. */
final class Facts extends TreePathScanner<Void, Void> {
    private static final int ANYTHING = -1;
    private static final Set<String> FIND_CLASS = Set.of("forName", "loadClass", "findClass");
    private static final Set<String> FIND_MEMBER = Set.of(
            "getMethod", "getDeclaredMethod", "getField", "getDeclaredField");
    private static final Set<String> FIND_HANDLE = Set.of("findStatic", "findVirtual", "findGetter");
    private static final Set<String> REFLECTION = Set.of(
            "java.lang.Class", "java.lang.ClassLoader", "java.lang.invoke.MethodHandles.Lookup");

    final Set<String> lines = new LinkedHashSet<>();
    private final Trees trees;
    private final Entries entries;
    private final List<String> asked;
    private final List<Memory.Source> files;
    private final Map<Element, Integer> parts = new HashMap<>();
    private final Map<String, List<Element>> byName = new HashMap<>();
    private final Map<Element, List<Element>> overriders = new HashMap<>();
    private int part;

    Facts(JavacTask task, Entries entries, List<String> asked, List<Memory.Source> files) {
        trees = Trees.instance(task);
        this.entries = entries;
        this.asked = asked;
        this.files = files;
    }

    void read(Iterable<? extends CompilationUnitTree> units) {
        TreePathScanner<Void, Void> declarations = new TreePathScanner<>() {
            @Override
            public Void visitClass(ClassTree type, Void unused) {
                if (trees.getElement(getCurrentPath()) instanceof TypeElement element) {
                    declare(element, fileOf(getCurrentPath()) == 0);
                }
                return super.visitClass(type, null);
            }
        };
        units.forEach(unit -> declarations.scan(unit, null));
        units.forEach(unit -> scan(new TreePath(unit), null));
    }

    private void declare(TypeElement type, boolean isInMainFile) {
        int number = number(type);
        boolean isAsked = asked.contains(type.getSimpleName().toString());
        if (isAsked) {
            needs(0, number);
        }
        for (Element member : type.getEnclosedElements()) {
            if (member instanceof TypeElement) {
                continue;
            }
            String name = member.getSimpleName().toString();
            needs(number(member), number);
            List<ExecutableElement> overridden = member instanceof ExecutableElement method
                    ? entries.overridden(method) : List.of();
            overridden.forEach(each -> overriders.computeIfAbsent(each, key -> new ArrayList<>()).add(member));
            // Any helper may have a main of its own, to try it out.
            boolean isCalled = name.equals("<init>") ? isAsked
                    : asked.contains(name) && (isAsked || isInMainFile || !name.equals("main"));
            if (isCalled && name.equals("main")) {
                needs(0, number(member));
            } else if (isCalled || !overridden.isEmpty() || isRunUnnamed(member)) {
                needs(number, number(member));
            }
        }
    }

    /** Making an object or loading a class sets its fields, and static ones may be test data. */
    private static boolean isRunUnnamed(Element member) {
        return member.getKind() == ElementKind.ENUM_CONSTANT
                || member.getKind().isField() && !member.getModifiers().contains(Modifier.STATIC);
    }

    @Override
    public Void scan(Tree tree, Void unused) {
        if (tree == null || tree instanceof ImportTree || tree instanceof PackageTree
                || tree instanceof AnnotationTree) {
            return null;
        }
        TreePath path = new TreePath(getCurrentPath(), tree);
        int outer = part;
        if (tree instanceof ClassTree || tree instanceof MethodTree || tree instanceof VariableTree) {
            part = parts.getOrDefault(trees.getElement(path), part);
            if (tree instanceof ClassTree type && type.getSimpleName().isEmpty()) {
                needs(outer, part);
            }
        } else if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree
                || tree instanceof MemberReferenceTree || tree instanceof NewClassTree) {
            mention(path);
        } else if (tree instanceof MethodInvocationTree) {
            reflection(path);
        }
        super.scan(tree, null);
        part = outer;
        return null;
    }

    private void mention(TreePath path) {
        Element element = trees.getElement(path);
        if (element == null || element.asType().getKind() == TypeKind.ERROR) {
            return;
        }
        if (parts.containsKey(element)) {
            report(element instanceof ExecutableElement ? "calls" : "needs", path, List.of(number(element)));
            report("may_call", path, overriders.getOrDefault(element, List.of()).stream().map(this::number).toList());
        } else if (element instanceof TypeElement type) {
            report("uses", path, entries.covering(type.getQualifiedName().toString()));
        } else if (element.getEnclosingElement() instanceof TypeElement owner && !parts.containsKey(owner)
                && (element instanceof ExecutableElement || element.getKind().isField())) {
            Tree receiver = path.getLeaf() instanceof MemberSelectTree select ? select.getExpression()
                    : path.getLeaf() instanceof MemberReferenceTree named ? named.getQualifierExpression() : null;
            TypeMirror type = receiver == null ? null : trees.getTypeMirror(new TreePath(path, receiver));
            boolean isOwn = type instanceof DeclaredType declared && parts.containsKey(declared.asElement());
            report("uses", path, entries.covering(element, isOwn ? null : type));
        }
    }

    private void reflection(TreePath path) {
        String called = reflecting(path);
        MethodInvocationTree call = (MethodInvocationTree) path.getLeaf();
        List<? extends ExpressionTree> arguments = call.getArguments();
        if (FIND_CLASS.contains(called)) {
            String name = className(path);
            report(name == null ? "may_use" : "uses", path, name == null ? List.of(ANYTHING) : entries.covering(name));
            reach(name == null ? null : name.substring(name.lastIndexOf('.') + 1));
        } else if (FIND_MEMBER.contains(called) || FIND_HANDLE.contains(called)) {
            boolean isHandle = FIND_HANDLE.contains(called);
            String name = text(new TreePath(path, arguments.get(isHandle ? 1 : 0)));
            Tree type = isHandle ? arguments.get(0)
                    : call.getMethodSelect() instanceof MemberSelectTree select ? select.getExpression() : call;
            String owner = className(new TreePath(path, type));
            reach(name);
            if (name == null || owner == null) {
                report("may_use", path, name == null ? List.of(ANYTHING) : entries.endingIn(name));
            } else if (!byName.containsKey(owner.substring(owner.lastIndexOf('.') + 1))) {
                report("uses", path, entries.covering(owner + "." + name));
            }
        } else if (called.equals("getMethods") || called.equals("getDeclaredMethods")) {
            report("may_use", path, List.of(ANYTHING));
        }
    }

    /** The method's name if it is one of reflection, else empty. */
    private String reflecting(TreePath call) {
        return trees.getElement(call) instanceof ExecutableElement method
                && REFLECTION.contains(method.getEnclosingElement().toString())
                ? method.getSimpleName().toString() : "";
    }

    /** Of `Arrays.class`, of `Class.forName("...")`, or of a variable that starts as one of them. */
    private String className(TreePath path) {
        Tree tree = path.getLeaf();
        if (tree instanceof MemberSelectTree select && select.getIdentifier().contentEquals("class")) {
            return String.valueOf(trees.getTypeMirror(new TreePath(path, select.getExpression())));
        }
        if (tree instanceof MethodInvocationTree call && FIND_CLASS.contains(reflecting(path))) {
            String name = text(new TreePath(path, call.getArguments().get(0)));
            return name == null ? null : name.replace('$', '.');
        }
        Element variable = tree instanceof IdentifierTree ? trees.getElement(path) : null;
        TreePath declared = variable instanceof VariableElement ? trees.getPath(variable) : null;
        return declared != null && declared.getLeaf() instanceof VariableTree found
                && found.getInitializer() != null && !(found.getInitializer() instanceof IdentifierTree)
                ? className(new TreePath(declared, found.getInitializer())) : null;
    }

    private String text(TreePath path) {
        Object value = path.getLeaf() instanceof LiteralTree literal ? literal.getValue()
                : trees.getElement(path) instanceof VariableElement named ? named.getConstantValue() : null;
        return value instanceof String text ? text : null;
    }

    private void reach(String name) {
        byName.getOrDefault(name, List.of()).forEach(element -> needs(part, number(element)));
    }

    private int number(Element element) {
        if (!parts.containsKey(element)) {
            parts.put(element, parts.size() + 1);
            byName.computeIfAbsent(element.getSimpleName().toString(), key -> new ArrayList<>()).add(element);
        }
        return parts.get(element);
    }

    private void needs(int one, int other) {
        lines.add("needs " + one + " " + other + " 0 0");
    }

    private void report(String kind, TreePath path, Collection<Integer> targets) {
        CompilationUnitTree unit = path.getCompilationUnit();
        SourcePositions positions = trees.getSourcePositions();
        long end = path.getLeaf() instanceof MemberSelectTree ? positions.getEndPosition(unit, path.getLeaf()) : -1;
        long at = Math.max(end - 1, positions.getStartPosition(unit, path.getLeaf()));
        for (int target : targets) {
            long line = at < 0 ? 0 : unit.getLineMap().getLineNumber(at);
            lines.add(kind + " " + part + " " + target + " " + fileOf(path) + " " + line);
        }
    }

    private int fileOf(TreePath path) {
        URI file = path.getCompilationUnit().getSourceFile().toUri();
        return IntStream.range(0, files.size()).filter(at -> files.get(at).toUri() == file).sum();
    }
}
