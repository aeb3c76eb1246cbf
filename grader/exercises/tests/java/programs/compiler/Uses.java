package mazegrader.compiler;

import com.sun.source.tree.*;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;

/** Finds each place where the tests name a class or member of the program under test. */
final class Uses extends TreePathScanner<Void, Void> {
    private record Use(String path, int position, Element element, boolean isBare) {}

    private final Attempt attempt;
    private final Set<String> classes;
    private final List<Use> uses = new ArrayList<>();
    private String path;

    Uses(Attempt attempt, Set<String> classes) {
        this.attempt = attempt;
        this.classes = classes;
        attempt.units.forEach((itsPath, unit) -> {
            path = itsPath;
            scan(unit, null);
        });
    }

    void list(List<String> notes) {
        for (Use use : uses) {
            notes.add(Attempt.note(use.path, Attempt.line(attempt.units.get(use.path), use.position),
                    attempt.owner(use.element), Declarations.identity(use.element),
                    use.isBare ? use.element.getSimpleName() : ""));
        }
    }

    /** Where a name now means something of the hand-in's, as its own assertEquals would. */
    List<Cutter.Problem> impostors(Set<String> ownNames) {
        List<Cutter.Problem> found = new ArrayList<>();
        for (Use use : uses) {
            String name = use.element.getSimpleName().toString();
            if (use.isBare && !ownNames.contains(name)) {
                found.add(new Cutter.Problem(use.path, use.position,
                        name + " in " + attempt.owner(use.element) + " hides the test's own " + name));
            }
        }
        return found;
    }

    @Override
    public Void visitIdentifier(IdentifierTree tree, Void unused) {
        note(tree, !tree.getName().contentEquals("super") && !tree.getName().contentEquals("this"));
        return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree tree, Void unused) {
        note(tree, false);
        return super.visitMemberSelect(tree, null);
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree tree, Void unused) {
        note(tree, false);
        return super.visitMemberReference(tree, null);
    }

    @Override
    public Void visitNewClass(NewClassTree tree, Void unused) {
        note(tree, false);
        return super.visitNewClass(tree, null);
    }

    private void note(Tree tree, boolean isBare) {
        CompilationUnitTree unit = attempt.units.get(path);
        Element element = attempt.trees.getElement(getCurrentPath());
        // What javac has written itself, such as the type of a `var`, has no end.
        if (element != null && attempt.end(unit, tree) >= 0 && classes.contains(attempt.owner(element))) {
            int position = tree instanceof MemberSelectTree ? attempt.end(unit, tree) - 1 : attempt.start(unit, tree);
            uses.add(new Use(path, position, element, isBare));
        }
    }
}
