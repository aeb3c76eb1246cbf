<?xml version='1.0' encoding='utf-8'?>
<testsuites name="Trémaux, Blatt 7" tests="6" failures="1" errors="1" skipped="0" time="0">
  <testsuite name="Trémaux, Blatt 7" tests="6" failures="1" errors="1" skipped="0" time="0" timestamp="2026-12-25T12:50:13+00:00">
    <testcase classname="Ada Invented_101" name="Ada Invented_101" time="0">
      <system-out>100/100
students/Ada_Invented_101~d7446b332f53.html</system-out>
    </testcase>
    <testcase classname="Deniz Invented_103" name="Deniz Invented_103" time="0">
      <system-out>80/100
students/Deniz_Invented_103~4706cb65bdf7.html</system-out>
    </testcase>
    <testcase classname="Greta Invented_102" name="Greta Invented_102" time="0">
      <failure type="no_turn_back" message="73,63/100: Kein Umkehren an einem bekannten Platz">73,63/100: Kein Umkehren an einem bekannten Platz
students/Greta_Invented_102~e3a824825ec6.html
Abzug für Verspätung
Im Irrgarten "knot" kommt dein Explorer mit Schritt 20 über einen neuen Weg an den bekannten Platz (x=2, y=2) (Markierungen bei der Ankunft: LEFT 1, RIGHT 1, BACK 0). Nach Regel 2 müsste er umkehren, er geht aber in Richtung LEFT.
wrong_map: knot</failure>
    </testcase>
    <testcase classname="Jonas Invented_106" name="Jonas Invented_106" time="0">
      <system-out>85/100
students/Jonas_Invented_106~0fc742c033d5.html</system-out>
    </testcase>
    <testcase classname="Olga Invented_104" name="Olga Invented_104" time="0">
      <system-out>100/100
students/Olga_Invented_104~df96c417bdf1.html</system-out>
    </testcase>
    <testcase classname="Rita Invented_105" name="Rita Invented_105" time="0">
      <error type="not_graded" message="blatt7.rar ist ein Archiv einer Art, die sich nicht lesen lässt (rar). Packe es noch einmal als gewöhnliche Zip- oder tar.gz-Datei.">students/Rita_Invented_105~49ceedc970ce.html
blatt7.rar ist ein Archiv einer Art, die sich nicht lesen lässt (rar). Packe es noch einmal als gewöhnliche Zip- oder tar.gz-Datei.</error>
    </testcase>
  </testsuite>
</testsuites>
