// Takes the cube root of 1e9 for the most divisors that a number can have.
import java.io.*;
import java.util.Arrays;

public class Main {
  public static void main(String[] args) throws IOException {
    String[] words = new BufferedReader(new InputStreamReader(System.in)).readLine().split(" ");
    int n = Integer.parseInt(words[0]), k = Integer.parseInt(words[1]), count = 0;
    int[] divisors = new int[1005];
    for (int d = 1; d * d <= n; d++) {
      if (n % d != 0) continue;
      divisors[count++] = d;
      if (d != n / d) divisors[count++] = n / d;
    }
    Arrays.sort(divisors, 0, count);
    System.out.println(k <= count ? divisors[k - 1] : -1);
  }
}
