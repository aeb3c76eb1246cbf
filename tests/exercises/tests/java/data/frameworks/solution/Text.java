package words;

import java.util.Scanner;

class Text {
    int calls;

    static String twice(String word) {
        return word + word;
    }

    static void echo() {
        System.out.println(new Scanner(System.in).nextLine());
    }

    static int slow() {
        return 1;
    }

    String greet() {
        return "hi " + name();
    }

    String name() {
        return "you";
    }
}
