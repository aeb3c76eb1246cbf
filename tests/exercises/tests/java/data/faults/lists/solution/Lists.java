class Lists {
    static int sum(int[] values) {
        int sum = 0;
        for (int i = 0; i < values.length; i++) {
            sum += values[i];
        }
        return sum;
    }

    static int find(String[] words, String wanted) {
        int i = 0;
        while (i < words.length) {
            String word = words[i];
            if (word.trim().equals(wanted)) {
                return i;
            }
            i++;
        }
        return -1;
    }
}
