import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Scanner;

/** Uses what programs mostly do, so that those classes are in the guest's archive. */
public class TrainingProgram {
    public static void main(String[] arguments) throws IOException {
        Scanner in = new Scanner(System.in);
        int count = in.nextInt();
        System.out.printf("%d %.2f %s%n", count, in.nextDouble(), in.next());
        String[] words = in.nextLine().trim().split("\\s+");
        System.out.println(Arrays.stream(words).mapToInt(Integer::parseInt).sum() + 0.5);
        PrintWriter out = new PrintWriter(System.out);
        out.println(new BufferedReader(new InputStreamReader(System.in)).readLine());
        out.flush();
    }
}
