package mazegrader.compiler;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.lang.model.element.*;

/** Lists a program's classes and their members, as `Declaration` in declarations.py has them. */
record Declarations(Attempt attempt, List<String> notes) {
    void list() {
        attempt.units.forEach((path, unit) -> {
            for (Tree type : unit.getTypeDecls()) {
                if (attempt.trees.getElement(new TreePath(new TreePath(unit), type)) instanceof TypeElement top) {
                    add(path, unit, top);
                }
            }
        });
    }

    /** The same for an element from source as from a class file. */
    static String identity(Element element) {
        return element instanceof TypeElement ? "" : element.toString();
    }

    private void add(String path, CompilationUnitTree unit, Element element) {
        Tree tree = attempt.trees.getTree(element);
        long line = tree == null ? 0 : Attempt.line(unit, attempt.start(unit, tree));
        String kind = element.getKind().name().toLowerCase(Locale.ROOT);
        String shown, meaning;
        if (element instanceof TypeElement type) {
            shown = kind + " " + type.getSimpleName() + joined("<", type.getTypeParameters(), ">", Object::toString);
            meaning = bounds(type) + " " + type.getSuperclass() + " " + type.getInterfaces() + " "
                    + type.getPermittedSubclasses() + " " + type.getAnnotationMirrors();
        } else if (element instanceof ExecutableElement method) {
            shown = shown(method);
            meaning = bounds(method) + " " + method.asType() + " " + method.getThrownTypes() + " "
                    + method.getDefaultValue();
        } else if (element instanceof VariableElement field) {
            shown = field.asType() + " " + field.getSimpleName();
            meaning = field.asType() + " " + field.getConstantValue();
        } else {
            shown = meaning = element.asType() + " " + element.getSimpleName();
        }
        notes.add(Attempt.note(attempt.owner(element), identity(element), kind, element.getSimpleName(),
                joined("", List.copyOf(element.getModifiers()), "", Object::toString).replace(",", ""),
                shown, meaning, path, line));
        for (Element member : element instanceof TypeElement ? element.getEnclosedElements() : List.<Element>of()) {
            add(path, unit, member);
        }
    }

    private static String shown(ExecutableElement method) {
        String head = method.getKind() == ElementKind.CONSTRUCTOR
                ? method.getEnclosingElement().getSimpleName().toString()
                : method.getReturnType() + " " + method.getSimpleName();
        String parameters = joined("", method.getParameters(), "", each -> each.asType() + " " + each);
        return joined("<", method.getTypeParameters(), "> ", Object::toString) + head + "("
                + (method.isVarArgs() ? parameters.replaceAll("\\[]( [^ ]+)$", "...$1") : parameters) + ")"
                + joined(" throws ", method.getThrownTypes(), "", Object::toString);
    }

    private static String bounds(Parameterizable element) {
        return joined("<", element.getTypeParameters(), ">", each -> each + " " + each.getBounds());
    }

    private static <T> String joined(String before, List<T> items, String after, Function<T, String> word) {
        return items.isEmpty() ? "" : items.stream().map(word).collect(Collectors.joining(", ", before, after));
    }
}
