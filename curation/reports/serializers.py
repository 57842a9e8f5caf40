from rest_framework import serializers

from curation.reports.estimates import FEWEST


class EstimateSerializer(serializers.Serializer):
    right = serializers.IntegerField()
    total = serializers.IntegerField()
    share = serializers.FloatField(allow_null=True, help_text=f"Null with fewer than {FEWEST} in the sample.")
    low = serializers.FloatField(allow_null=True, help_text="Of Wilson's 95% interval.")
    high = serializers.FloatField(allow_null=True)
