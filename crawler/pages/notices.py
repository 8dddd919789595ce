"""What sites say to their readers in place of an article, in lower case.

Articles can be about cookies or paywalls, so these phrases are ones that address the reader, and
they do not count in reported speech.
"""

import re

CONSENT = re.compile(
    r"""\b(?:we|our\ partners|(?:this|our)\ (?:web)?site|wir|diese\ (?:web)?se?ite|nous|ce\ site
            |nosotros|este\ sitio|questo\ sito|wij)\b[^.]{0,60}
        \b(?:uses?|store|process|access|set|verwende[nt]|nutz(?:en|t)|utili[sz]\w+|gebruik\w+)\b
        [^.]{0,60}\b(?:cookies?|personal\ data|on\ (?:a|your)\ device)\b
      | \b(?:utilizamos|usamos|utilizziamo)\ cookie
      | \b(?:accept|reject|allow)\ (?:all\b(?!\ \w)|(?:all\ |our\ )?cookies)
      | \bcookies\b[^.]{0,120}\bour\ (?:(?:web)?site|services|systems|partners)\b
      | \byou\ (?:\w+\ ){0,3}(?:consent\ to\ (?:our|the\ use)|agree\ to\ [^.]{0,30}\bcookies)\b
      | \balle\ akzeptieren | \btout\ accepter | \baceptar\ tod
      | \bwe\ (?:value|respect|care\ about)\ your\ privacy | \bbefore\ you\ continue\ to
      | \byour\ (?:consent|(?:cookie|privacy)\ (?:settings|choices|preferences))\b""",
    re.VERBOSE,
)
PAYWALL = re.compile(
    r"""(?:^|[.!?,:…]\s|\bplease\s|\byou\ (?:must|need\ to|need\ an?)\s)
        (?:subscri\w+|(?:sign|log)\ ?(?:in|up)|register|(?:create|become|get|start)\ (?:an?|your))\b
        [^.]{0,60}\bto\ (?:continue|keep\ reading|unlock|(?:read|access|view)\ (?:on|th|more|it))
      | \b(?:to\ (?:continue|keep)\ reading|(?:continue|keep)\ reading\ (?:with|by|for)
            |(?:to\ read|unlock)\ (?:the\ (?:full|rest)|this\ (?:article|story)))\b
      | ^(?:subscribe|(?:sign|log)\ ?in)\b[^.]{0,30}\bto\ read\W*$
      | \bplease\ (?:subscribe\ or\ (?:sign|log)\ ?in|(?:sign|log)\ ?in\ or\ subscribe)\b
      | \balready\ (?:a\ (?:\w+\ )?(?:subscriber|member)|have\ an?\ (?:account|subscription)
                     |subscribed)\?
      | \bthis\ (?:\w+\ )?(?:article|story|content|post)\ is\ [^.]{0,40}(?:subscribers|members)
      | ^(?:for\ )?subscribers?[\ -](?:only|exclusive) | \bsubscription\ required\b
      | ^(?:subscribe|get)\b[^.]{0,30}\b(?:unlimited|full)\ (?:\w+\ )?access\b
      | ^(?:to\ continue|want\ to\ read\ (?:more|on))\b[^.]{0,40}\b(?:subscribe|(?:log|sign)\ in)\b
      | \byou(?:['’]ve|\ have)\ [^.]{0,40}(?:free\ (?:articles?|stories)|(?:article|monthly)\ limit)
      | \bweiterlesen\ mit | \bjetzt\ weiterlesen | \bum\ weiterzulesen | \bbereits\ abonnent
      | \b(?:nur|exklusiv)\ für\ abonnent
      | \bréservée?\ (?:aux|à\ nos)\ abonnés | \bdéjà\ abonné | \bpour\ lire\ la\ suite
      | \bpara\ (?:seguir|continuar)\ leyendo | \bexclusivo\ para\ suscriptores
      | \bya\ eres\ suscriptor | \briservato\ agli\ abbonati""",
    re.VERBOSE,
)
REFUSAL = re.compile(
    r"""\b(?:enable|turn\ on|requires?)\ (?:javascript|js)\b
      | \bjavascript\ is\ (?:disabled|required)
      | \b(?:verify(?:ing)?|confirm|prove)\ (?:that\ )?you(?:['’]re|\ are)\ (?:a\ |not\ a\ )?
        (?:human|robot) | \bchecking\ (?:your\ browser|if\ the\ site)
      | \bpage\ (?:that\ )?you(?:['’]re|\ are|\ were)?\ (?:looking\ for|requested)
      | \byou\ (?:do\ not|don['’]t)\ have\ permission\ to\ access | \bdisable\ your\ ad\ ?blocker
      | \bnot\ available\ in\ your\ (?:country|region)""",
    re.VERBOSE,
)
_REPORTED = re.compile(r"""^["“„«]|\b(?:said|says|told|wrote|according to|sagte)\b""")


def says(phrases: re.Pattern[str], text: str) -> bool:
    text = text.lower()
    return bool(phrases.search(text)) and not _REPORTED.search(text)
