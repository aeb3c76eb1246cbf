package mazegrader.compiler;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.util.List;
import java.util.regex.Pattern;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;

/**
 * Finds out whether a program's static initializers only spell out constants, such as a table of
 * offsets or an enum of headings. Then it cannot matter when they run, or how often.
 */
final class Initializers extends TreePathScanner<Void, Void> implements TaskListener {
    private static final Pattern NAME = Pattern.compile("[\\w.]+");
    private static final Pattern OWN_FIELD = Pattern.compile("(this\\.)?\\w+");

    private final Trees trees;
    private boolean inEnum;
    boolean areConstant = true;

    Initializers(JavacTask task) {
        trees = Trees.instance(task);
        task.addTaskListener(this);
    }

    @Override
    public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.ANALYZE && areConstant) {
            TreePath type = trees.getPath(event.getTypeElement());
            areConstant = type != null;
            if (areConstant) {
                scan(type, null);
            }
        }
    }

    @Override
    public Void visitClass(ClassTree type, Void unused) {
        inEnum = type.getKind() == Tree.Kind.ENUM;  // All of its instances are made at that time.
        // An interface is initialized in the midst of its enum, and may name that enum's constants.
        areConstant &= !inEnum || type.getImplementsClause().isEmpty();
        for (Tree member : type.getMembers()) {
            if (member instanceof BlockTree block) {
                areConstant &= !block.isStatic() && !inEnum;
            } else if (member instanceof VariableTree field) {
                areConstant &= isConstant(field);
            } else if (inEnum && member instanceof MethodTree method && method.getReturnType() == null) {
                BlockTree body = method.getBody();
                areConstant &= body != null && body.getStatements().stream().allMatch(this::setsField);
            }
        }
        return super.visitClass(type, null);
    }

    private boolean isConstant(VariableTree declaration) {
        VariableElement field = variable(declaration);
        if (field == null) {
            return false;
        }
        ExpressionTree value = declaration.getInitializer();
        if (field.getKind() == ElementKind.ENUM_CONSTANT && value instanceof NewClassTree made) {
            return made.getClassBody() == null && areValues(made.getArguments());
        }
        boolean runsEarly = inEnum || field.getModifiers().contains(Modifier.STATIC);
        return !runsEarly || value == null || field.getConstantValue() != null || isValue(value);
    }

    private boolean setsField(StatementTree statement) {
        if (statement instanceof ExpressionStatementTree line
                && line.getExpression() instanceof AssignmentTree assignment) {
            VariableElement field = variable(assignment.getVariable());
            return field != null && !field.getModifiers().contains(Modifier.STATIC)
                    && OWN_FIELD.matcher(assignment.getVariable().toString()).matches()
                    && isValue(assignment.getExpression());
        }
        return statement.toString().equals("super();");
    }

    private boolean areValues(List<? extends ExpressionTree> values) {
        return values != null && values.stream().allMatch(this::isValue);
    }

    private boolean isValue(ExpressionTree value) {
        if (value instanceof NewArrayTree array) {
            return areValues(array.getInitializers());
        }
        VariableElement named = variable(value);
        if (named == null || !NAME.matcher(value.toString()).matches()) {
            return value instanceof LiteralTree;
        }
        // Where enums name each other's constants, it matters which is initialized first.
        ElementKind harmless = inEnum ? ElementKind.PARAMETER : ElementKind.ENUM_CONSTANT;
        return named.getConstantValue() != null || named.getKind() == harmless;
    }

    private VariableElement variable(Tree tree) {
        TreePath path = new TreePath(getCurrentPath(), tree);
        return trees.getElement(path) instanceof VariableElement found ? found : null;
    }
}
