<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0"><channel>
<title>Invented news</title>
<description>Every event, person and outlet here is invented.</description>
<item>
  <title>Ferry toll rises to 19 as divers reach wreck</title>
  <link>https://skerry-post.example/toll-rises</link>
  <source url="https://skerry-post.example/">Skerry Post</source>
  <pubDate>Tue, 13 May 2031 17:00:00 +0000</pubDate>
  <description><![CDATA[
    <p>The death toll from the sinking of the ferry Marigold off Port Ansel rose to 19 on Tuesday, the coast guard said.</p>
    <p>Divers reached the wreck of the ferry and recovered its voyage recorder.</p>
    <p>The government ordered inspections of the bow doors on all passenger ferries.</p>
  ]]></description>
</item>
<item>
  <title>Police withdraw claim about ferry captain</title>
  <link>https://northern-wire.example/captain</link>
  <source url="https://northern-wire.example/">Northern Wire</source>
  <pubDate>Tue, 13 May 2031 17:00:00 +0000</pubDate>
  <description><![CDATA[
    <p>Police said on Tuesday that the captain of the ferry was not drunk, and apologised for their earlier statement.</p>
    <p>The ferry Marigold sank off Port Ansel on Monday, killing 19 people.</p>
  ]]></description>
</item>
<item>
  <title>Dorvale trams halted by strike</title>
  <link>https://skerry-post.example/trams</link>
  <source url="https://skerry-post.example/">Skerry Post</source>
  <pubDate>Tue, 13 May 2031 17:00:00 +0000</pubDate>
  <description><![CDATA[
    <p>A strike over pay by tram drivers halted all six lines in Dorvale on Monday.</p>
    <p>The Transport Workers Union wants a raise of 8 percent, and Dorvale Transit has offered 3 percent.</p>
  ]]></description>
</item>
<item>
  <title>Roman mosaic found under Calder school</title>
  <link>https://dorvale-mail.example/mosaic</link>
  <source url="https://dorvale-mail.example/">Dorvale Mail</source>
  <pubDate>Tue, 13 May 2031 17:00:00 +0000</pubDate>
  <description><![CDATA[
    <p>Builders have found a Roman mosaic under the playground of a primary school in Calder, archaeologists said on Tuesday.</p>
    <p>The mosaic shows a hunting scene and dates from the third century.</p>
    <p>The Calder Museum plans to lift the mosaic and put it on display next spring.</p>
  ]]></description>
</item>
<item>
  <title>School dig uncovers Roman villa floor</title>
  <link>https://northern-wire.example/calder-villa</link>
  <source url="https://northern-wire.example/">Northern Wire</source>
  <pubDate>Tue, 13 May 2031 17:00:00 +0000</pubDate>
  <description><![CDATA[
    <p>Archaeologists said on Tuesday that a Roman mosaic had been uncovered beneath a school playground in Calder.</p>
    <p>They believe that the mosaic was the dining room floor of a large villa.</p>
  ]]></description>
</item>
</channel></rss>
