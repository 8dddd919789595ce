<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>urn:newsviews:{{ topic }}</id>
  <title type="text">New views on {{ topic }}</title>
  <updated>{{ updated }}</updated>
  <author><name>newsviews</name></author>
  <link href="{{ home }}"/>
  <link rel="self" href="{{ home }}/feed.atom"/>
  {% for change in entries %}
  <entry>
    <id>urn:newsviews:{{ topic }}/{{ change.id|urlencode }}</id>
    <title type="text">{{ change.label }}</title>
    <updated>{{ change.time }}</updated>
    <link href="{{ home }}/views/{{ change.subject_id|urlencode }}"/>
    <summary type="text">{{ change.reports|counted("independent report") }}.{% if change.quote %} “{{ change.quote.text }}” ({{ change.quote|attribution }}){% endif %}</summary>
  </entry>
  {% endfor %}
</feed>
