public class Rekursion {
    public static long potenz(int base, int exp) {
        return power(base, exp, 1);
    }

    private static long power(int base, int exp, long acc) {
        if (exp <= 0) return acc;
        return power(base, exp - 1, acc * base);
    }

    public static int quersumme(int number) {
        String digits = "" + number;
        int first = Integer.parseInt(digits.substring(0, 1));
        if (digits.length() == 1) return first;
        return first + quersumme(Integer.parseInt(digits.substring(1)));
    }

    public static String binaer(int number) {
        if (number == 0) return "0";
        return bits(number, "");
    }

    private static String bits(int number, String soFar) {
        if (number == 0) return soFar;
        return bits(number / 2, (number % 2) + soFar);
    }

    public static int suche(int[] data, int target) {
        return find(data, target, 0);
    }

    private static int find(int[] data, int target, int index) {
        int result = -1;
        if (index < data.length) {
            if (data[index] == target) {
                result = index;
            } else {
                result = find(data, target, index + 1);
            }
        }
        return result;
    }
}
