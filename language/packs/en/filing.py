"""English names of columns and front matter."""

from language.packs.schema import Filing

FILING = Filing(
    question=r"(?:faq |customer |common |frequently asked )?(?:questions?|query|queries)(?: text)?|q|faqs?",
    answer=r"(?:faq |standard |suggested |approved |short |long |full )?(?:answers?|response|reply)(?: text| html)?|a"
    r"|(?:article )?(?:body|content)(?: html| text)?|text|html",
    title=r"(?:article )?title|subject|heading|topic",
    detail=r"(?:root |likely |possible )?(?:causes?|reasons?)|why|explanation|solution|resolution|fix|what to do",
    category=r"category|section|topic|group|folder|collection",
    link=r"(?:article |page |source |html |public |help )?(?:url|link)|permalink|canonical(?: url)?",
    internal=r"(?:is |for )?(?:internal|private|confidential|restricted|hidden|drafts?|unpublished|archived)(?: use)?"
    r"(?: only)?|(?:for )?(?:staff|agents?|employees?|admins?) only|not public",
    public=r"(?:is )?(?:public|publish(?:ed)?|visible|active|live)|customer facing|customers",
    status=r"(?:article |publish |publication )?(?:status|state)|tags?|labels?|category|categories",
    audience=r"visibility|visible to|audience|access(?: level)?|scope|classification",
    staff=r"(?:support )?(?:staff|agents?|team)|employees?|admins?|agents and admins|secret",
    staff_notes=r"(?:internal|private|staff|agents?|admin|reviewer)(?:'s)? (?:notes?|comments?|remarks?|answer|info\w*)"
    r"|notes? (?:for|to) (?:staff|agents?)|.*\binternal(?: use)?(?: only)?",
    no=r"no?|false|off|0|none|null",
    page=r"page|p\.",
    contents=r"(?:table of )?contents|on this page|in this article",
    word_endings=r"[a-z]{0,2}(?:ments?|[st]ions?|ings?|ed|ly|[ai]?ble|i?t(?:y|ies)|[ae]nces?|ness|ous|ive|ers?|[ae]nts?)",
)
