package mazegrader.guest;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** The static state of classes that begin with nothing but constants, arrays and enums. */
final class Snapshot {
    private record Variable(Field field, Object owner, Object value) {}

    private record Table(Object array, Object copy) {}

    private final List<Variable> variables = new ArrayList<>();
    private final List<Table> tables = new ArrayList<>();

    void add(Class<?> type) throws IllegalAccessException {
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers())) {
                add(field, null);
            } else if (type.isEnum()) {
                for (Object constant : type.getEnumConstants()) {
                    add(field, constant);
                }
            }
        }
    }

    void restore() throws IllegalAccessException {
        for (Variable variable : variables) {
            variable.field.set(variable.owner, variable.value);
        }
        for (Table table : tables) {
            System.arraycopy(table.copy, 0, table.array, 0, Array.getLength(table.copy));
        }
    }

    private void add(Field field, Object owner) throws IllegalAccessException {
        field.setAccessible(true);
        Object value = field.get(owner);
        if (!Modifier.isFinal(field.getModifiers())) {
            variables.add(new Variable(field, owner, value));
        }
        if (value instanceof Enum) {
            value.hashCode();  // Drawn now, a HashMap's order does not depend on earlier runs.
        }
        addTables(value);
    }

    private void addTables(Object value) {
        if (value != null && value.getClass().isArray()) {
            int length = Array.getLength(value);
            Object copy = Array.newInstance(value.getClass().getComponentType(), length);
            System.arraycopy(value, 0, copy, 0, length);
            tables.add(new Table(value, copy));
        }
        if (value instanceof Object[] elements) {
            for (Object element : elements) {
                addTables(element);
            }
        }
    }
}
