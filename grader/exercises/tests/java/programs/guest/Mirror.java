package mazegrader.junit;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/**
 * Reflection as the tests call it. What is package-private or protected in a hand-in has been made
 * public, so that tests in another loader can reach it. Here it looks as the student wrote it.
 */
public final class Mirror {
    public static int getModifiers(Object target) {
        int modifiers = target instanceof Member member
                ? member.getModifiers() : ((Class<?>) target).getModifiers();
        byte[] access = Guest.files("widened").get(key(target));
        return access == null ? modifiers : modifiers & ~Modifier.PUBLIC | access[0];
    }

    public static Method[] getDeclaredMethods(Object type) {
        return Arrays.stream(((Class<?>) type).getDeclaredMethods())
                .filter(method -> !method.getName().equals("equals$own")).toArray(Method[]::new);
    }

    public static Method[] getMethods(Object type) {
        return onlyPublic(((Class<?>) type).getMethods());
    }

    public static Field[] getFields(Object type) {
        return onlyPublic(((Class<?>) type).getFields());
    }

    public static Constructor<?>[] getConstructors(Object type) {
        return onlyPublic(((Class<?>) type).getConstructors());
    }

    public static Method getMethod(Object type, String name, Class<?>[] parameters)
            throws NoSuchMethodException {
        return ifPublic(((Class<?>) type).getMethod(name, parameters));
    }

    public static Constructor<?> getConstructor(Object type, Class<?>[] parameters)
            throws NoSuchMethodException {
        return ifPublic(((Class<?>) type).getConstructor(parameters));
    }

    public static Field getField(Object type, String name) throws NoSuchFieldException {
        Field field = ((Class<?>) type).getField(name);
        if (!isPublic(field)) {
            throw new NoSuchFieldException(name);
        }
        return field;
    }

    private static <T extends Member> T ifPublic(T member) throws NoSuchMethodException {
        if (!isPublic(member)) {
            throw new NoSuchMethodException(member.getDeclaringClass().getName() + "." + member.getName());
        }
        return member;
    }

    private static <T extends Member> T[] onlyPublic(T[] members) {
        return Arrays.stream(members).filter(Mirror::isPublic).toList().toArray(Arrays.copyOf(members, 0));
    }

    private static boolean isPublic(Member member) {
        return Modifier.isPublic(getModifiers(member));
    }

    /** As in patching.py. */
    private static String key(Object target) {
        if (target instanceof Class<?> type) {
            return type.getName();
        }
        String owner = ((Member) target).getDeclaringClass().getName() + " ";
        if (target instanceof Method method) {
            return owner + method.getName() + MethodType
                    .methodType(method.getReturnType(), method.getParameterTypes()).descriptorString();
        }
        if (target instanceof Constructor<?> constructor) {
            return owner + "<init>"
                    + MethodType.methodType(void.class, constructor.getParameterTypes()).descriptorString();
        }
        return owner + ((Field) target).getName() + ((Field) target).getType().descriptorString();
    }
}
