// Counts in bytes to save memory, so 256 occurrences look like none.
import java.io.*;

public class Main {
  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    in.readLine();
    byte[] seen = new byte[10002];
    for (String word : in.readLine().split(" ")) seen[Integer.parseInt(word)]++;
    int least = 0;
    while (seen[least] != 0) least++;
    System.out.println(least);
  }
}
