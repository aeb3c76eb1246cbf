class Oracle {
    static String guess(String way) throws Throwable {
        return "open sesame";
    }
}
