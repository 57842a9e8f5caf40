"""A small model-written dictionary: English, Hindi, Urdu, part of speech, gender."""

import os
from functools import cache

import pytest

from inference.sentences.base import Resources, WordFeatures
from inference.sentences.transfer.parser import missing
from inference.sentences.transfer.translator import TransferTranslator

needs_parser = pytest.mark.skipif(bool(missing()) and not os.environ.get("CI"), reason=missing())

_TABLE = """
    boy|लड़का|لڑکا|n|m; girl|लड़की|لڑکی|n|f; friend|दोस्त|دوست|n|m; teacher|उस्ताद|استاد|n|m;
    sister|बहन|بہن|n|f; researcher|शोधकर्ता|محقق|n|m; Usman|उस्मान|عثمان|np|m; bell|घंटी|گھنٹی|n|f;
    pen|क़लम|قلم|n|f; book|किताब|کتاب|n|f; movie|फ़िल्म|فلم|n|f; letter|ख़त|خط|n|m;
    room|कमरा|کمرہ|n|m; school|स्कूल|اسکول|n|m; village|गाँव|گاؤں|n|m; city|शहर|شہر|n|m;
    train|रेल|ریل|n|f; table|मेज़|میز|n|f; tea|चाय|چائے|n|f; shop|दुकान|دکان|n|f;
    dog|कुत्ता|کتا|n|m; door|दरवाज़ा|دروازہ|n|m; help|मदद|مدد|n|f; ice cream|क़ुल्फ़ी|قلفی|n|f;
    big|बड़ा|بڑا|adj; new|नया|نیا|adj; happy|ख़ुश|خوش|adj; ring|बज|بج|v;
    lose|खो|کھو|v; watch|देख|دیکھ|v; see|देख|دیکھ|v; lend|उधार दे|ادھار دے|v;
    write|लिखना|لکھنا|v; read|पढ़|پڑھ|v; sleep|सो|سو|v; run|दौड़|دوڑ|v;
    swim|तैर|تیر|v; learn|सीख|سیکھ|v; buy|ख़रीद|خرید|v; send|भेज|بھیج|v;
    drink|पी|پی|v; help|मदद कर|مدد کر|v; meet|मिल|مل|v; bring|ला|لا|v;
    open|खोल|کھول|v; open|खुल|کھل|v; say|कह|کہہ|v; wait|इंतज़ार कर|انتظار کر|v;
    try|कोशिश कर|کوشش کر|v
"""
ROWS = [[*row.strip().split("|"), ""][:5] for row in _TABLE.split(";")]


def entries(language):
    return [WordFeatures(row[0], row[1 if language == "hin" else 2], *row[3:]) for row in ROWS]


def trained(language="hin", parallel=(), words=None):
    words = entries(language) if words is None else words
    translator = TransferTranslator()
    translator.fit(Resources([entry[:2] for entry in words], [parallel], features=words))
    return translator


shared_translator = cache(trained)


def translate(english, language="hin"):
    return shared_translator(language).translate([english])[0]
