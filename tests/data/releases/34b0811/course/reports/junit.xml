<?xml version='1.0' encoding='utf-8'?>
<testsuites name="Trémaux, Blatt 7" tests="8" failures="1" errors="0" skipped="0" time="0">
  <testsuite name="Trémaux, Blatt 7" tests="8" failures="1" errors="0" skipped="0" time="0" timestamp="2027-01-02T12:27:19+00:00">
    <testcase classname="Ada Invented_101" name="Ada Invented_101" time="0">
      <system-out>12/12
students/Ada_Invented_101~d7446b332f53.html</system-out>
    </testcase>
    <testcase classname="Deniz Invented_103" name="Deniz Invented_103" time="0">
      <system-out>9,5/12
students/Deniz_Invented_103~4706cb65bdf7.html</system-out>
    </testcase>
    <testcase classname="Greta Invented_102" name="Greta Invented_102" time="0">
      <failure type="no_turn_back" message="8,5/12: Kein Umkehren an einem bekannten Platz">8,5/12: Kein Umkehren an einem bekannten Platz
students/Greta_Invented_102~e3a824825ec6.html
Abzug für Verspätung
Im Gegenbeispiel kommt dein Explorer mit Schritt 14 über einen neuen Weg an den bekannten Platz (x=2, y=2) (Markierungen bei der Ankunft: LEFT 1, RIGHT 1, BACK 0). Nach Regel 2 müsste er umkehren, er geht aber in Richtung LEFT.
wrong_map: knot</failure>
    </testcase>
    <testcase classname="Jonas Invented_106" name="Jonas Invented_106" time="0">
      <system-out>10/12
students/Jonas_Invented_106~0fc742c033d5.html</system-out>
    </testcase>
    <testcase classname="Mona Invented_108" name="Mona Invented_108" time="0">
      <system-out>11/12
students/Mona_Invented_108~7a78bfb2c484.html</system-out>
    </testcase>
    <testcase classname="Olga Invented_104" name="Olga Invented_104" time="0">
      <system-out>11,5/12
students/Olga_Invented_104~df96c417bdf1.html</system-out>
    </testcase>
    <testcase classname="Paul Invented_109" name="Paul Invented_109" time="0">
      <system-out>9,5/12
students/Paul_Invented_109~be1c27d365ac.html</system-out>
    </testcase>
    <testcase classname="Rita Invented_105" name="Rita Invented_105" time="0">
      <system-out>12/12
students/Rita_Invented_105~49ceedc970ce.html</system-out>
    </testcase>
  </testsuite>
</testsuites>
