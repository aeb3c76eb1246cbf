public class Codes {
    private static char shift(char ch, int key, char from, char to) {
        int code = ch + key;
        while (code > to) code -= 26;
        while (code < from) code += 26;
        return (char) code;
    }

    public static String caesar(String message, int key) {
        char[] chars = message.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            if (Character.isLowerCase(chars[i])) chars[i] = shift(chars[i], key, 'a', 'z');
            else if (Character.isUpperCase(chars[i])) chars[i] = shift(chars[i], key, 'A', 'Z');
        }
        return new String(chars);
    }

    public static String compress(String message) {
        String out = "";
        for (int i = 0; i < message.length(); i++) {
            int run = 1;
            while (i + 1 < message.length() && message.charAt(i) == message.charAt(i + 1)) {
                run++;
                i++;
            }
            out += message.charAt(i) + run;
        }
        return out;
    }

    public static String expand(String message) {
        String letters = message.replaceAll("[0-9]", "");
        String[] numbers = message.split("[^0-9]");
        String out = "";
        for (int i = 0; i < letters.length(); i++) {
            int times = Integer.parseInt(numbers[i + 1]);
            out += letters.substring(i, i + 1).repeat(times);
        }
        return out;
    }
}
