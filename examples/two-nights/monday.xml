<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0"><channel>
<title>Invented news</title>
<description>Every event, person and outlet here is invented.</description>
<item>
  <title>Ferry sinks off Port Ansel, killing 14</title>
  <link>https://skerry-post.example/ferry-sinks</link>
  <source url="https://skerry-post.example/">Skerry Post</source>
  <pubDate>Mon, 12 May 2031 17:00:00 +0000</pubDate>
  <description><![CDATA[
    <p>A passenger ferry sank off Port Ansel on Monday, killing 14 people, the coast guard said.</p>
    <p>The ferry, the Marigold, was carrying 120 passengers to the island of Hesk when it capsized in heavy seas.</p>
    <p>Police said the captain of the ferry was drunk.</p>
    <p>Fishing boats carried survivors to the harbour at Port Ansel.</p>
  ]]></description>
</item>
<item>
  <title>14 dead as Hesk ferry capsizes</title>
  <link>https://northern-wire.example/marigold</link>
  <source url="https://northern-wire.example/">Northern Wire</source>
  <pubDate>Mon, 12 May 2031 17:00:00 +0000</pubDate>
  <description><![CDATA[
    <p>At least 14 people were killed on Monday when the ferry Marigold capsized and sank near Port Ansel.</p>
    <p>The coast guard said helicopters were searching the sea between Port Ansel and Hesk.</p>
    <p>The ferry's owner, Hesk Lines, suspended all crossings to the island.</p>
  ]]></description>
</item>
<item>
  <title>Fishermen pull ferry survivors from the sea</title>
  <link>https://hesk-courier.example/rescue</link>
  <source url="https://hesk-courier.example/">Hesk Courier</source>
  <pubDate>Mon, 12 May 2031 17:00:00 +0000</pubDate>
  <description><![CDATA[
    <p>Fishermen pulled dozens of passengers from the sea after the ferry Marigold sank off Port Ansel on Monday.</p>
    <p>The coast guard said 14 people had died.</p>
    <p>Survivors said the ferry rolled over within minutes after a wave broke through its bow door.</p>
  ]]></description>
</item>
<item>
  <title>Tram drivers strike in Dorvale over pay</title>
  <link>https://northern-wire.example/tram-strike</link>
  <source url="https://northern-wire.example/">Northern Wire</source>
  <pubDate>Mon, 12 May 2031 17:00:00 +0000</pubDate>
  <description><![CDATA[
    <p>Tram drivers in Dorvale went on strike on Monday over pay, halting all six lines in the city.</p>
    <p>The Transport Workers Union is demanding a raise of 8 percent.</p>
    <p>The operator, Dorvale Transit, has offered the drivers 3 percent.</p>
  ]]></description>
</item>
<item>
  <title>Commuters walk as strike stops Dorvale trams</title>
  <link>https://dorvale-mail.example/no-trams</link>
  <source url="https://dorvale-mail.example/">Dorvale Mail</source>
  <pubDate>Mon, 12 May 2031 17:00:00 +0000</pubDate>
  <description><![CDATA[
    <p>Thousands of commuters walked to work in Dorvale on Monday as a strike by tram drivers shut the network.</p>
    <p>The Transport Workers Union said the strike would continue until Dorvale Transit improved its pay offer.</p>
  ]]></description>
</item>
</channel></rss>
