package mazegrader.compiler;

import com.sun.source.tree.*;
import com.sun.source.util.TreePath;
import java.util.*;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;

/**
 * Takes out of the tests what does not compile with a hand-in, so that it costs only the tests that
 * need it. A method throws from the failing statement on. A field, method or class that cannot be
 * declared goes, and in the next round so does what names it. Every line keeps its number.
 */
final class Cutter {
    record Problem(String path, int position, String text) {}

    private record Edit(int start, int end, String text) {}

    private static final String THROW = "throw mazegrader.junit.Run.gap(";
    private static final Pattern NAME = Pattern.compile("\\.?\\s*([\\w$]+)");
    private static final Pattern SET_UP = Pattern.compile("@[\\w.]*(Before|After)");

    private final List<String> notes;
    /** For each name that is gone, the gap that it goes back to. */
    private final Map<String, Integer> gone = new HashMap<>();
    private final List<Edit> edits = new ArrayList<>();
    private int gaps;
    private Attempt attempt;
    private CompilationUnitTree unit;
    private String source;
    private Problem problem;
    private int memberStart;

    Cutter(List<String> notes) {
        this.notes = notes;
    }

    /** Changes the sources, and returns whether there was anything to change. */
    boolean cut(Attempt attempt, List<Problem> problems, Map<String, String> sources) {
        this.attempt = attempt;
        problems.sort(Comparator.comparingInt(Problem::position));
        boolean hasChanged = false;
        for (String path : attempt.units.keySet()) {
            unit = attempt.units.get(path);
            source = sources.get(path);
            edits.clear();
            for (Problem each : problems) {
                problem = each;
                if (each.path.equals(path) && edits.stream().noneMatch(e -> holds(e.start, e.end))) {
                    cutInFile();
                }
            }
            hasChanged |= !sources.put(path, edited()).equals(sources.get(path));
        }
        return hasChanged;
    }

    private void cutInFile() {
        if (holding(unit.getImports()) instanceof ImportTree line) {
            replace(line, "");
        } else if (holding(unit.getTypeDecls()) instanceof ClassTree type) {
            cutInClass(type);
        }
    }

    private void cutInClass(ClassTree type) {
        Tree member = holding(type.getMembers());
        memberStart = member == null ? problem.position : attempt.start(unit, member);
        if (member instanceof ClassTree inner) {
            cutInClass(inner);
        } else if (member instanceof MethodTree method) {
            cutInMethod(type, method);
        } else if (!(member instanceof VariableTree field && removeField(type, field, field))) {
            remove(type, type, type.getSimpleName(), gap(null));
        }
    }

    private void cutInMethod(ClassTree type, MethodTree method) {
        String annotations = method.getModifiers().getAnnotations().toString();
        boolean isSetUp = SET_UP.matcher(annotations).find() || method.getReturnType() == null;
        Tree statement = method.getBody() == null ? null : holding(method.getBody().getStatements());
        Tree thrown = holding(method.getThrows());
        if (thrown != null) {
            replace(thrown, "Exception");
        } else if (statement != null && !source.startsWith(THROW, attempt.start(unit, statement))) {
            if (!(isSetUp && dropSetUp(type, statement))) {
                int end = attempt.end(unit, method.getBody()) - 1;
                edits.add(new Edit(attempt.start(unit, statement), end, THROW + gap(statement) + ");"));
            }
        } else if (isSetUp || annotations.contains("Override")) {
            remove(type, type, type.getSimpleName(), gap(null));
        } else {
            remove(type, method, method.getName(), gap(null));
        }
    }

    /** A statement that only prepares a field goes with that field, so other tests can still run. */
    private boolean dropSetUp(ClassTree type, Tree statement) {
        Tree root = statement instanceof ExpressionStatementTree line ? line.getExpression() : null;
        while (root instanceof AssignmentTree || root instanceof MethodInvocationTree
                || root instanceof MemberSelectTree select && !select.getExpression().toString().equals("this")) {
            root = root instanceof AssignmentTree assignment ? assignment.getVariable()
                    : root instanceof MethodInvocationTree call ? call.getMethodSelect()
                    : ((MemberSelectTree) root).getExpression();
        }
        if (root == null) {
            return false;
        }
        Element named = attempt.trees.getElement(TreePath.getPath(unit, root));
        boolean goes = named != null && named.getKind() == ElementKind.FIELD
                ? attempt.trees.getTree(named) instanceof VariableTree field
                        && type.getMembers().contains(field) && removeField(type, field, statement)
                : gone.containsKey("field " + root.toString().replace("this.", ""));
        if (goes) {
            replace(statement, "");
        }
        return goes;
    }

    /** Not one that JUnit uses, such as a rule, nor one of several in a declaration. */
    private boolean removeField(ClassTree type, VariableTree field, Tree cause) {
        int start = attempt.start(unit, field);
        boolean isAlone = type.getMembers().stream().filter(each -> attempt.start(unit, each) == start).count() == 1;
        if (!isAlone || type.getKind() != Tree.Kind.CLASS || !field.getModifiers().getAnnotations().isEmpty()) {
            return false;
        }
        int gap = gap(cause);
        gone.put("field " + field.getName(), gap);
        remove(type, field, field.getName(), gap);
        return true;
    }

    private void remove(ClassTree type, Tree declaration, CharSequence name, int gap) {
        gone.putIfAbsent(name.toString(), gap);
        Element owner = attempt.trees.getElement(TreePath.getPath(unit, type));
        notes.add(Attempt.note("removed", gap, owner == null ? "" : attempt.owner(owner), declaration == type ? "" : name));
        replace(declaration, "");
    }

    /** The number of a new gap, or of the one that has taken away the name at which this fails. */
    private int gap(Tree around) {
        Matcher name = NAME.matcher(source).region(problem.position, source.length());
        if (name.lookingAt() && problem.text.startsWith("cannot find symbol") && gone.containsKey(name.group(1))) {
            return gone.get(name.group(1));
        }
        int start = around == null ? problem.position : attempt.start(unit, around);
        int end = around == null ? problem.position : attempt.end(unit, around);
        notes.add(Attempt.note("gap", gaps, problem.path, Attempt.line(unit, problem.position),
                Attempt.line(unit, start), Attempt.line(unit, end), Attempt.line(unit, memberStart),
                problem.text));
        return gaps++;
    }

    private Tree holding(List<? extends Tree> trees) {
        return trees.stream().filter(each -> holds(attempt.start(unit, each), attempt.end(unit, each)))
                .findFirst().orElse(null);
    }

    private boolean holds(int start, int end) {
        return start <= problem.position && problem.position < end;
    }

    private void replace(Tree tree, String text) {
        edits.add(new Edit(attempt.start(unit, tree), attempt.end(unit, tree), text));
    }

    /** Of two edits that overlap, the outer one counts. */
    private String edited() {
        edits.sort(Comparator.comparingInt(Edit::start).thenComparingInt(edit -> -edit.end));
        StringBuilder text = new StringBuilder();
        int done = 0;
        for (Edit edit : edits) {
            if (edit.start >= done) {
                text.append(source, done, edit.start).append(edit.text);
                text.append(source.substring(edit.start, edit.end).replaceAll("[^\r\n]+", " "));
                done = edit.end;
            }
        }
        return text.append(source, done, source.length()).toString();
    }
}
