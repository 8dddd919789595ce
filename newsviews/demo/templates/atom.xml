<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>{{ root }}/</id>
<title>{{ stories[0][1].source or "Other outlets" }}</title>
<subtitle>{{ notice }}</subtitle>
{% for path, article in stories %}
<entry>
<id>{{ root }}{{ path }}</id>
<title>{{ article.title }}</title>
<link href="{{ root }}{{ path }}"/>
{% if article.published %}<published>{{ moment(article.published).isoformat() }}</published>{% endif %}
</entry>
{% endfor %}
</feed>
