<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0">
<channel>
<title>All outlets</title>
<link>{{ root }}/</link>
<description>{{ notice }}</description>
{% for path, article in stories %}
<item>
<title>{{ article.title }}</title>
<link>{{ root }}{{ path }}</link>
{% if article.published %}<pubDate>{{ moment(article.published).strftime("%d %b %Y %H:%M:%S GMT") }}</pubDate>{% endif %}
</item>
{% endfor %}
</channel>
</rss>
