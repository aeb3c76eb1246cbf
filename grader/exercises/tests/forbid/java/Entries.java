package mazegrader.compiler;

import com.sun.source.util.JavacTask;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** What the entries of `forbid` mean in Java: any run of the parts of a qualified name. */
final class Entries {
    /** Where a name without its package is looked for. */
    private static final List<String> COMMON = List.of(
            "java.lang", "java.util", "java.util.stream", "java.util.function", "java.util.regex",
            "java.math", "java.io", "java.nio.file", "java.text", "java.time", "java.lang.reflect",
            "java.util.concurrent");

    private final Elements elements;
    private final Types types;
    private final List<String> entries;

    Entries(JavacTask task, List<String> entries) {
        elements = task.getElements();
        types = task.getTypes();
        this.entries = entries;
    }

    List<Integer> covering(String name) {
        return where(entry -> covers(entry, name));
    }

    /** A method is also known by the type that it is called on, and by those that it overrides. */
    Set<Integer> covering(Element member, TypeMirror receiver) {
        TypeElement owner = (TypeElement) member.getEnclosingElement();
        String ending = "." + member.getSimpleName();
        Set<Integer> found = new LinkedHashSet<>(covering(owner.getQualifiedName() + ending));
        List<TypeElement> others = new ArrayList<>();
        if (member instanceof ExecutableElement method) {
            overridden(method).forEach(each -> others.add((TypeElement) each.getEnclosingElement()));
        }
        if (receiver instanceof DeclaredType type) {
            others.add((TypeElement) type.asElement());
        }
        for (TypeElement other : others) {
            found.addAll(where(entry -> ("." + other.getQualifiedName() + ending).endsWith("." + entry)));
        }
        return found;
    }

    List<Integer> endingIn(String member) {
        return where(entry -> ("." + entry).endsWith("." + member));
    }

    List<ExecutableElement> overridden(ExecutableElement method) {
        TypeElement owner = (TypeElement) method.getEnclosingElement();
        List<Element> ancestors = new ArrayList<>(List.of(owner));
        for (int next = 0; next < ancestors.size(); next++) {
            for (TypeMirror parent : types.directSupertypes(ancestors.get(next).asType())) {
                Element type = types.asElement(parent);
                if (type != null && !ancestors.contains(type)) {
                    ancestors.add(type);
                }
            }
        }
        return ancestors.stream()
                .flatMap(type -> ElementFilter.methodsIn(type.getEnclosedElements()).stream())
                .filter(other -> other.getSimpleName().equals(method.getSimpleName())
                        && elements.overrides(method, other, owner))
                .toList();
    }

    /** Those that mean something in the JDK or in the course's jars. */
    List<Integer> known() {
        return where(entry -> {
            List<String> places = new ArrayList<>(List.of(entry));
            for (int dot = entry.lastIndexOf('.'); dot > 0; dot = entry.lastIndexOf('.', dot - 1)) {
                places.add(entry.substring(0, dot));
            }
            places.addAll(COMMON);
            return places.stream().anyMatch(place -> Stream.of(
                    elements.getPackageElement(place), elements.getTypeElement(place))
                    .anyMatch(element -> element != null && holds(element, entry)));
        });
    }

    private boolean holds(Element element, String entry) {
        if (element instanceof TypeElement type && elements.getAllMembers(type).stream()
                .anyMatch(each -> covers(entry, type.getQualifiedName() + "." + each.getSimpleName()))) {
            return true;
        }
        return ElementFilter.typesIn(element.getEnclosedElements()).stream()
                .anyMatch(type -> holds(type, entry));
    }

    private static boolean covers(String entry, String name) {
        return ("." + name + ".").contains("." + entry + ".");
    }

    private List<Integer> where(Predicate<String> test) {
        return IntStream.range(0, entries.size()).filter(at -> test.test(entries.get(at))).boxed().toList();
    }
}
